//! Answers whose values are not all numbers. They are gathered as cells, which have no order, and put in order here.

use super::Pick;
use crate::game::Value;
use crate::lang::Rules;
use crate::lang::types::Type;

/// The rows that the question picks, in ascending order, each as its cells and its values. The first `group_width`
/// members of a row are its group.
pub(super) fn picked(
    rules: &Rules,
    types: &[Type],
    group_width: usize,
    pick: Pick,
    rows: Vec<Vec<i128>>,
) -> (Vec<Vec<i128>>, Vec<Vec<Value>>) {
    let shown = |row: &[i128]| row.iter().zip(types).map(|(&cell, of)| rules.show_cell(of, cell)).collect::<Vec<_>>();
    let mut rows: Vec<(Vec<Value>, Vec<i128>)> = rows.into_iter().map(|row| (shown(&row), row)).collect();
    rows.sort_unstable();
    let groups = rows.chunk_by(|a, b| a.0[..group_width] == b.0[..group_width]);
    let kept = groups.flat_map(|group| match pick {
        Pick::Least(count) => &group[..count.min(group.len())],
        Pick::Greatest(count) => &group[group.len().saturating_sub(count)..],
        _ => group,
    });
    kept.cloned().map(|(values, cells)| (cells, values)).unzip()
}
