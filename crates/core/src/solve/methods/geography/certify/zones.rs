//! The lines for a position that a zone settles.

use super::ComponentLines;
use crate::limits::Stop;
use crate::solve::methods::geography::component::{Component, LocalPosition};
use crate::solve::methods::geography::zones::{ZoneId, ZoneStore};

/// The number that each of a component's zones has in the proof, or 0 until it is written.
#[derive(Default)]
pub(in crate::solve::methods::geography) struct ZoneLabels(Vec<u32>);

impl ZoneLabels {
    /// Writes `zone` after all that it rests on, and then that it holds in `position`.
    pub(super) fn write(
        &mut self,
        (zones, zone): (&ZoneStore, ZoneId),
        position: &LocalPosition,
        last_label: &mut u32,
        component: Component,
        lines: &mut ComponentLines,
    ) -> Result<(), Stop> {
        self.0.resize(zones.numbers().len(), 0);
        let mut pending = vec![zone];
        while let Some(&zone) = pending.last() {
            let (count, answers) = (pending.len(), zones.answers(zone));
            pending.extend(answers.iter().filter_map(|answer| answer.zone).filter(|&it| self.0[it as usize] == 0));
            if pending.len() > count || self.0[pending.swap_remove(count - 1) as usize] > 0 {
                continue;
            }
            *last_label += 1;
            self.0[zone as usize] = *last_label;
            let at = zones.position(zone).0;
            let mut line = format!("zone {last_label} {}", lines.name(component, at));
            for answer in answers {
                let label = answer.zone.map_or(0, |zone| self.0[zone as usize]);
                line += &format!(" {} {label}", lines.name(component, answer.landing));
            }
            lines.landings(component, at, |_| true);
            lines.line(&line, [])?;
        }
        let used = position.used.iter().map(|&vertex| component.global(vertex));
        lines.line(&format!("apply {}", self.0[zone as usize]), used)
    }
}
