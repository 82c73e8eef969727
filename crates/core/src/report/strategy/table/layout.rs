//! Putting the cells of a table into rows and columns, by the values that vary among them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::msg;
use crate::report::strategy::Phrasing;
use crate::report::words::settings;
use crate::strategy::Table;
use crate::strategy::moves::Position;
use crate::strategy::table::Cell;

/// With more heaps than this, a position is not split into its heaps.
const MAX_HEAP_AXES: usize = 16;
/// A grid that would have more places than this for each cell is drawn as a strip.
const MAX_PLACES_PER_CELL: usize = 4;

/// A strip or a grid. With three values that vary, there is one for each value of the first.
pub(super) struct Panel {
    pub title: Option<String>,
    /// What the labels of the rows and the columns are.
    pub corner: String,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub label: String,
    /// Places in `Table::cells`.
    pub cells: Vec<Option<usize>>,
}

impl Panel {
    /// The columns in bands of at most `room`, a round number if it takes several.
    pub fn bands(&self, room: usize) -> impl Iterator<Item = Range<usize>> {
        let count = self.columns.len();
        let size = if count <= room || room < 5 { room.max(1) } else { room - room % if room < 20 { 5 } else { 10 } };
        (0..count).step_by(size).map(move |first| first..count.min(first + size))
    }
}

/// A name, and its value in each cell.
type Axis = (String, Vec<i128>);

/// The cells by their row's value, which a strip lacks, and then by their column's.
type Places = BTreeMap<Option<i128>, BTreeMap<i128, usize>>;

pub(super) fn heap_count(table: &Table) -> Option<usize> {
    let count = table.cells.first().filter(|_| table.rules.has_integer_positions())?.start.heaps.len();
    (count <= MAX_HEAP_AXES && table.cells.iter().all(|cell| cell.start.heaps.len() == count)).then_some(count)
}

pub(super) fn panels(table: &Table, phrasing: Phrasing) -> Vec<Panel> {
    let model = table.rules.model();
    let axis = |name: String, value: &dyn Fn(&Cell) -> i128| (name, table.cells.iter().map(value).collect());
    let slots = table.line_parameters.first().filter(|first| table.line_parameters.iter().all(|line| line == *first));
    let by_parameters = slots
        .filter(|_| model.types.parameters_are_numbers())
        .into_iter()
        .flatten()
        .map(|&slot| axis(model.slot_names[slot].clone(), &|cell| cell.start.parameters[slot]));
    let count = heap_count(table).unwrap_or(0);
    let by_heaps = (0..count).map(|place| {
        let unnamed =
            || phrasing.say(if count == 1 { msg!("table-heap") } else { msg!("table-nth-heap", number = place + 1) });
        axis(model.heap_names.get(place).cloned().unwrap_or_else(unnamed), &|cell| cell.start.heaps[place])
    });
    let mut choices = [by_parameters.collect(), by_heaps.collect()].into_iter();
    let has_numbers = phrasing.style.position_names.is_empty();
    choices.find_map(|axes| along(axes).filter(|_| has_numbers)).unwrap_or_else(|| vec![list(table, phrasing)])
}

/// `None` if these values do not tell the cells apart, or leave the grid nearly empty.
fn along(mut axes: Vec<Axis>) -> Option<Vec<Panel>> {
    axes.retain(|(_, values)| values.iter().any(|value| *value != values[0]));
    let ((column_name, column_values), row_axis) = (axes.pop()?, axes.pop());
    let mut groups: BTreeMap<Vec<i128>, Places> = BTreeMap::new();
    for (cell, &column) in column_values.iter().enumerate() {
        let group = groups.entry(axes.iter().map(|(_, values)| values[cell]).collect()).or_default();
        if group.entry(row_axis.as_ref().map(|(_, values)| values[cell])).or_default().insert(column, cell).is_some() {
            return None;
        }
    }
    let corner = row_axis.map_or(column_name.clone(), |(row_name, _)| format!("{row_name} \\ {column_name}"));
    let panel = |(key, rows): (Vec<i128>, Places)| {
        let columns: BTreeSet<i128> = rows.values().flat_map(|row| row.keys().copied()).collect();
        let filled: usize = rows.values().map(BTreeMap::len).sum();
        let fixed: Vec<_> = axes.iter().map(|(name, _)| name.clone()).zip(key).collect();
        let row = |(label, cells): (&Option<i128>, &BTreeMap<i128, usize>)| Row {
            label: label.map(|value| value.to_string()).unwrap_or_default(),
            cells: columns.iter().map(|column| cells.get(column).copied()).collect(),
        };
        (rows.len() * columns.len() <= MAX_PLACES_PER_CELL * filled).then(|| Panel {
            title: (!fixed.is_empty()).then(|| settings(&fixed)),
            corner: corner.clone(),
            columns: columns.iter().map(i128::to_string).collect(),
            rows: rows.iter().map(row).collect(),
        })
    };
    groups.into_iter().map(panel).collect()
}

/// A strip in written order, with each start spelt out.
fn list(table: &Table, phrasing: Phrasing) -> Panel {
    let label = |cell: &Cell| {
        phrasing.start(&Position { heaps: cell.start.heaps.clone(), memory: Vec::new() }, &table.parameters(cell))
    };
    Panel {
        title: None,
        corner: phrasing.say(msg!("column-start")),
        columns: table.cells.iter().map(label).collect(),
        rows: vec![Row { label: String::new(), cells: (0..table.cells.len()).map(Some).collect() }],
    }
}
