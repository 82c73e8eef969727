//! A strategy as the web page lays it out.

use serde_json::{Value, json};

use super::outline::{self, Branch};
use super::prose::{self, Block};
use crate::game::Side;
use crate::report::strategy::{Phrasing, Style};
use crate::report::words::printable;
use crate::strategy::Explanation;

impl Explanation {
    /// The conclusion, the reasoning and the trees.
    #[doc(hidden)]
    pub fn view(&self, style: &Style) -> Value {
        let phrasing = Phrasing { rules: &self.rules, style };
        let reasoning = prose::reasoning(self, phrasing).into_iter().map(|block| match block {
            Block::Paragraph(text) => json!(text),
            Block::Diagram(diagram) => json!({"boards": diagram.view()}),
            Block::Columns(rows) => json!(rows),
            Block::Grid(rows) => json!({"items": rows.concat()}),
        });
        json!({
            "conclusion": prose::conclusion(self, phrasing),
            "start": phrasing.position(&self.nodes[0].position),
            "reasoning": reasoning.collect::<Value>(),
            "trees": outline::trees(self).iter().map(|tree| branch(tree, phrasing)).collect::<Value>(),
            "closing": prose::closing(self, phrasing),
        })
    }
}

fn branch(from: &Branch, phrasing: Phrasing) -> Value {
    let maker = from.node.mover.opponent();
    json!({
        "player": phrasing.player(maker),
        "side": if maker == Side::First { "first" } else { "second" },
        "command": printable(from.command),
        "position": phrasing.position(&from.node.position),
        "label": from.label(),
        "reference": from.reference(),
        "remark": from.remark(phrasing),
        "isEnd": from.node.ending.is_some(),
        "branches": from.branches.iter().map(|each| branch(each, phrasing)).collect::<Value>(),
    })
}
