//! Drawings of an automaton.

use std::f64::consts::TAU;
use std::fmt::Write as _;

use super::{arrows, live_states};
use crate::message::{Language, Message};
use crate::msg;
use crate::report::svg::{Anchor, FILLS, INKS, MARGIN, Picture, text_width};
use crate::report::words::dot_label;
use crate::solve::Theorem;
use crate::solve::formula::Formula;

/// With more states the arrows hide each other, and the picture has only its caption.
const MOST_DRAWN_STATES: usize = 40;
const LETTERS_IN_A_LINE: usize = 4;
const STATE_RADIUS: f64 = 18.0;
/// The states stand in a ring, this far apart.
const SPACING: f64 = 150.0;
/// Around the ring, for loops and their labels.
const BORDER: f64 = 170.0;
const BEND: f64 = 28.0;
const TEXT_WIDTH: f64 = 640.0;

type Point = [f64; 2];

fn towards(from: Point, to: Point, distance: f64) -> Point {
    let share = distance / (to[0] - from[0]).hypot(to[1] - from[1]);
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

fn beside([x, y]: Point, angle: f64, distance: f64) -> Point {
    [x + distance * angle.cos(), y + distance * angle.sin()]
}

fn arrow(picture: &mut Picture, points: &[Point]) {
    let place = |[x, y]: &Point| format!("{x:.0} {y:.0}");
    let (end, before) = (points[points.len() - 1], points[points.len() - 2]);
    let back = (before[1] - end[1]).atan2(before[0] - end[0]);
    let [left, right] = [-0.4, 0.4].map(|turn| place(&beside(end, back + turn, 9.0)));
    let curve = points[1..].iter().map(place).collect::<Vec<_>>().join(" ");
    let command = ["L", "Q", "C"][points.len() - 2];
    picture.path(
        &format!("M{} {command}{curve} M{left} L{} L{right}", place(&points[0]), place(&end)),
        r##" stroke="#555""##,
    );
}

fn label(picture: &mut Picture, [x, y]: Point, lines: &[String], attributes: &str) {
    for (index, line) in lines.iter().enumerate() {
        let (y, width) = (y + 15.0 * (index as f64 - (lines.len() - 1) as f64 / 2.0), text_width(line));
        picture.rectangle([x - width / 2.0, y - 7.0, width, 14.0], r##" fill="#fff" fill-opacity="0.85""##);
        picture.text(x, y, Anchor::Middle, attributes, line);
    }
}

pub(super) fn svg(formula: &Formula, theorem: &Theorem, language: Language) -> String {
    let states = live_states(theorem);
    let mut picture = Picture::new(&msg!("automaton-title", states = states.len()).text(language), TEXT_WIDTH);
    picture.paragraph(&formula.reading(theorem).text(language), TEXT_WIDTH);
    let run = if theorem.value_count().is_some() { msg!("automaton-run") } else { msg!("automaton-run-or-win") };
    let is_drawn = states.len() <= MOST_DRAWN_STATES;
    picture.paragraph(&if is_drawn { run } else { msg!("automaton-too-large") }.text(language), TEXT_WIDTH);
    if !is_drawn {
        return picture.finish();
    }
    let radius = if states.len() == 1 { 0.0 } else { (SPACING * states.len() as f64 / TAU).max(SPACING * 0.7) };
    let height = if states.len() <= 2 { BORDER / 2.0 } else { radius + BORDER * 0.7 };
    let middle = [MARGIN + radius + BORDER, picture.y + height];
    let outwards = |place: usize| TAU * (0.5 + place as f64 / states.len() as f64);
    let centre = |place: usize| beside(middle, outwards(place), radius);
    let mut labels = Vec::new();
    for (from, arrows) in arrows(theorem).into_iter().enumerate() {
        for (to, letters) in arrows {
            let (start, end) = (centre(from), centre(to));
            let at = if from == to {
                let points = [(-0.5, STATE_RADIUS), (-0.5, 68.0), (0.5, 68.0), (0.5, STATE_RADIUS)];
                arrow(&mut picture, &points.map(|(turn, distance)| beside(start, outwards(from) + turn, distance)));
                let width = text_width(&letters[..letters.len().min(LETTERS_IN_A_LINE)].join(" "));
                beside(start, outwards(from), 62.0 + width / 2.0 * outwards(from).cos().abs())
            } else {
                let (left, halfway) = (
                    (end[1] - start[1]).atan2(end[0] - start[0]) - TAU / 4.0,
                    [0, 1].map(|axis| start[axis].midpoint(end[axis])),
                );
                let control = beside(halfway, left, 2.0 * BEND);
                arrow(
                    &mut picture,
                    &[towards(start, control, STATE_RADIUS), control, towards(end, control, STATE_RADIUS)],
                );
                beside(halfway, left, BEND + 4.0)
            };
            labels.push((at, letters.chunks(LETTERS_IN_A_LINE).map(|line| line.join(" ")).collect::<Vec<_>>()));
        }
    }
    labels.iter().for_each(|(at, lines)| label(&mut picture, *at, lines, ""));
    arrow(&mut picture, &[55.0, STATE_RADIUS].map(|distance| beside(centre(0), -TAU * 0.3, distance)));
    for (place, &state) in states.iter().enumerate() {
        let ([x, y], meaning) =
            (centre(place), formula.meaning(theorem, theorem.dfa.outputs[state as usize], language));
        let (fill, side) = (if meaning.is_some() { FILLS[1] } else { "#fff" }, 2.0 * STATE_RADIUS);
        picture.rectangle(
            [x - STATE_RADIUS, y - STATE_RADIUS, side, side],
            &format!(r##" rx="{STATE_RADIUS}" fill="{fill}" stroke="#1c1c1c""##),
        );
        picture.text(x, y, Anchor::Middle, "", &place.to_string());
        let meaning = Vec::from_iter(meaning.map(|meaning| meaning.text(language)));
        label(
            &mut picture,
            [x, y + STATE_RADIUS + 11.0],
            &meaning,
            &format!(r#" fill="{}" font-weight="bold""#, INKS[1]),
        );
    }
    picture.reach(middle[0] + radius + BORDER);
    picture.y += 2.0 * height;
    picture.finish()
}

pub(super) fn dot(formula: &Formula, theorem: &Theorem, language: Language) -> String {
    let quoted = |message: Message| dot_label([message.text(language)]);
    let caption = quoted(formula.reading(theorem));
    let mut dot =
        format!("digraph automaton {{\n  label={caption};\n  rankdir=LR;\n  start [shape=point];\n  start -> 0;\n");
    for (place, (state, arrows)) in live_states(theorem).into_iter().zip(arrows(theorem)).enumerate() {
        let _ = match formula.meaning(theorem, theorem.dfa.outputs[state as usize], language) {
            Some(meaning) => writeln!(dot, "  {place} [shape=doublecircle, xlabel={}];", quoted(meaning)),
            None => writeln!(dot, "  {place} [shape=circle];"),
        };
        for (next, letters) in arrows {
            let _ = writeln!(dot, "  {place} -> {next} [label=\"{}\"];", letters.join(" "));
        }
    }
    dot + "}\n"
}
