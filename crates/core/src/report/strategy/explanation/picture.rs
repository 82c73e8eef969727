//! A strategy as SVG: a column for each move, and a row for each line of play.

use super::outline::{self, Branch};
use super::prose::{self, Block};
use crate::game::Side;
use crate::report::strategy::Phrasing;
use crate::report::strategy::drawing::SMALL_CELL;
use crate::report::svg::{Anchor, FILLS, INKS, MARGIN, Picture, bold_width, text_width};
use crate::strategy::diagram::Diagram;
use crate::strategy::{Ending, Explanation};

const TEXT_WIDTH: f64 = 640.0;
const ROW_GAP: f64 = 8.0;
const BOX_HEIGHT: f64 = 24.0;
/// From a box to the rail that its branches leave.
const STUB: f64 = 10.0;

/// The boxes at one depth, and the arrows into them.
#[derive(Clone, Copy, Default)]
struct Column {
    arrow: f64,
    width: f64,
    left: f64,
}

pub(super) fn draw(explanation: &Explanation, phrasing: Phrasing) -> String {
    let mut picture = Picture::new(&prose::conclusion(explanation, phrasing), TEXT_WIDTH);
    for block in prose::reasoning(explanation, phrasing) {
        match block {
            Block::Paragraph(text) => picture.paragraph(&text, TEXT_WIDTH),
            Block::Diagram(diagram) => diagram.draw_labelled(&mut picture, MARGIN, FILLS[0]),
            Block::Columns(rows) => picture.columns(&rows, true),
            Block::Grid(rows) => picture.columns(&rows, false),
        }
    }
    for tree in outline::trees(explanation) {
        let mut drawing = Drawing {
            picture: &mut picture,
            phrasing,
            strategy_side: explanation.strategy_side,
            columns: Vec::new(),
            box_height: BOX_HEIGHT,
        };
        drawing.measure(&tree, 0);
        drawing.head(tree.node.mover);
        drawing.branch(&tree, 0, None);
        picture.y += 12.0;
    }
    prose::closing(explanation, phrasing).iter().for_each(|text| picture.paragraph(text, TEXT_WIDTH));
    picture.finish()
}

struct Drawing<'a> {
    picture: &'a mut Picture,
    phrasing: Phrasing<'a>,
    strategy_side: Side,
    columns: Vec<Column>,
    /// That of the highest box.
    box_height: f64,
}

impl Drawing<'_> {
    /// What stands in a box: grids, where they are the whole position, and text after them.
    fn content(&self, branch: &Branch, parent: Option<&Branch>) -> (Option<Diagram>, String) {
        let (position, before) = (&branch.node.position, parent.map(|parent| &parent.node.position.heaps[..]));
        let diagram =
            Diagram::of_grids(self.phrasing.rules, &position.heaps, before).filter(|_| position.memory.is_empty());
        let written = diagram.is_none().then(|| self.phrasing.position(position));
        (diagram, branch.label().into_iter().chain(written).collect::<Vec<_>>().join(" "))
    }

    fn measure(&mut self, branch: &Branch, depth: usize) {
        self.columns.resize(self.columns.len().max(depth + 1), Column::default());
        let ((diagram, caption), player) =
            (self.content(branch, None), self.phrasing.player(branch.node.mover.opponent()));
        let (drawn_width, drawn_height) = diagram.map_or((0.0, 0.0), |diagram| diagram.extent(SMALL_CELL));
        self.box_height = self.box_height.max(drawn_height + 14.0);
        let column = &mut self.columns[depth];
        let heading = if depth == 0 { 0.0 } else { bold_width(&player) };
        column.width = column.width.max(drawn_width + text_width(&caption) + 14.0).max(heading).ceil();
        column.arrow = column.arrow.max(text_width(branch.command) + STUB + 20.0).ceil();
        branch.branches.iter().for_each(|next| self.measure(next, depth + 1));
    }

    /// Places the columns, and writes over each who moves into it.
    fn head(&mut self, mut mover: Side) {
        self.columns[0].left = MARGIN;
        for depth in 1..self.columns.len() {
            let before = self.columns[depth - 1];
            let column = &mut self.columns[depth];
            column.left = before.left + before.width + column.arrow;
            let look = format!(r#" font-weight="bold" fill="{}""#, INKS[mover as usize]);
            let (x, y) = (column.left + column.width / 2.0, self.picture.y + 10.0);
            self.picture.text(x, y, Anchor::Middle, &look, &self.phrasing.player(mover));
            mover = mover.opponent();
        }
        self.picture.y += 20.0;
    }

    /// Draws the branch level with its first line of play, and returns the height of its box's middle.
    fn branch(&mut self, branch: &Branch, depth: usize, parent: Option<&Branch>) -> f64 {
        let row_height = self.box_height + ROW_GAP;
        let (Column { left, width, .. }, y) = (self.columns[depth], self.picture.y + row_height / 2.0);
        let side = branch.node.mover.opponent() as usize;
        let (fill, ink) = if depth == 0 { ("#fff", "#444") } else { (FILLS[side], INKS[side]) };
        let border = if branch.node.ending.is_some() { 2.5 } else { 1.0 };
        let look = format!(r#" rx="4" fill="{fill}" stroke="{ink}" stroke-width="{border}""#);
        self.picture.rectangle([left, y - self.box_height / 2.0, width, self.box_height], &look);
        let (diagram, caption) = self.content(branch, parent);
        let (drawn_width, drawn_height) = diagram.as_ref().map_or((0.0, 0.0), |diagram| diagram.extent(SMALL_CELL));
        diagram.inspect(|diagram| diagram.draw(self.picture, (left + 7.0, y - drawn_height / 2.0), SMALL_CELL, "#fff"));
        self.picture.text(left + (drawn_width + width) / 2.0, y, Anchor::Middle, "", &caption);
        // Who is stuck shows from the column, and saying it would widen the page.
        let result = branch.node.ending.map(|ending| self.phrasing.ending(Ending { stuck: None, ..ending }));
        if let Some(remark) = result.or_else(|| branch.remark(self.phrasing)) {
            self.picture.text(left + width + 8.0, y, Anchor::Start, r#" font-style="italic""#, &remark);
            self.picture.y += row_height;
        }
        let (ink, rail) = (INKS[branch.node.mover as usize], left + width + STUB);
        let stroke = format!(
            r#" stroke="{ink}" stroke-width="{}""#,
            if branch.node.mover == self.strategy_side { 2.2 } else { 1.0 }
        );
        let mut above = None;
        for next in &branch.branches {
            let (to, tip) = (self.branch(next, depth + 1, Some(branch)), self.columns[depth + 1].left - 2.0);
            let from =
                above.replace(to).map_or(format!("M{} {y}", left + width), |above| format!("M{rail} {above}V{to}"));
            self.picture.path(&format!("{from}H{tip}m-6 -4l6 4l-6 4"), &stroke);
            self.picture.text((rail + tip - 6.0) / 2.0, to - 9.0, Anchor::Middle, "", next.command);
        }
        y
    }
}
