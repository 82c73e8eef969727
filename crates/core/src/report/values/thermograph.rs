//! A thermograph as SVG. As is the custom, values grow to the left and the temperature upwards.

use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::message::Language;
use crate::msg;
use crate::report::svg::{Anchor, INKS, MARGIN, Picture, text_width};
use crate::values::canonical::{GameValue, Notation, Thermograph};

const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 240.0;
/// Room around the walls, and the height of the mast above them.
const PADDING: f64 = 40.0;
const TITLE_LENGTH: usize = 60;
const LABEL_HEIGHT: f64 = 15.0;

impl GameValue {
    /// Its thermograph as an SVG picture.
    pub fn thermograph_svg(&self, language: Language) -> String {
        draw(self, &self.thermograph(), language)
    }
}

pub(super) fn draw(value: &GameValue, graph: &Thermograph, language: Language) -> String {
    let title = msg!("thermograph-title", value = value.write(Notation::Plain, TITLE_LENGTH).text);
    let mut picture = Picture::new(&title.text(language), WIDTH + 2.0 * PADDING);
    let facts = msg!("thermograph-facts", mean = graph.mean.to_string(), temperature = graph.temperature.to_string());
    picture.paragraph(&facts.text(language), WIDTH + 2.0 * PADDING);

    let corners = || graph.walls.iter().flat_map(|wall| &wall.0);
    let [highest, lowest] = value.stops();
    let (middle, top) =
        ((&highest + &lowest) / (BigRational::one() + BigRational::one()), graph.temperature.clone().max(Zero::zero()));
    let share = |part: BigRational, whole: &BigRational| {
        if whole.is_positive() { (part / whole).to_f64().unwrap_or(0.0) } else { 0.0 }
    };
    let axis = MARGIN + 8.0 + corners().map(|(cooling, _)| text_width(&cooling.to_string())).fold(0.0, f64::max);
    let ground = picture.y + PADDING + if top.is_positive() { HEIGHT } else { PADDING };
    let x = |stop: &BigRational| axis + PADDING + WIDTH * (0.5 - share(stop - &middle, &(&highest - &lowest)));
    let y = |cooling: &BigRational| ground - HEIGHT * share(cooling.clone(), &top);
    let (right, sky) = (axis + WIDTH + 2.0 * PADDING, picture.y);
    picture.path(&format!("M{axis} {sky}V{ground}H{right}"), r##" stroke="#555""##);
    picture.reach(right);

    // The mast's foot is labelled first, and a label that would overlap another is left out.
    let (mut heights, mut places): (Vec<f64>, Vec<(f64, f64)>) = Default::default();
    for (cooling, stop) in [&(top.clone(), graph.mean.clone())].into_iter().chain(corners()) {
        let (label, at) = (cooling.to_string(), y(cooling));
        if heights.iter().all(|other| (other - at).abs() >= LABEL_HEIGHT) {
            picture.path(&format!("M{axis} {at:.1}H{right}"), r##" stroke="#000" stroke-opacity=".12""##);
            picture.text(axis - 6.0 - text_width(&label), at, Anchor::Start, "", &label);
            heights.push(at);
        }
        let (label, at) = (stop.to_string(), x(stop));
        if places.iter().all(|(other, width)| (other - at).abs() >= (width + text_width(&label)) / 2.0 + 6.0) {
            picture.path(
                &format!("M{at:.1} {:.1}V{}", y(cooling), ground + 4.0),
                r##" stroke="#999" stroke-dasharray="3 3""##,
            );
            picture.text(at, ground + LABEL_HEIGHT, Anchor::Middle, "", &label);
            places.push((at, text_width(&label)));
        }
    }
    for (wall, ink) in graph.walls.iter().zip(INKS) {
        let points: Vec<String> =
            wall.0.iter().map(|(cooling, stop)| format!("{:.1} {:.1}", x(stop), y(cooling))).collect();
        picture.path(&format!("M{}", points.join("L")), &format!(r#" stroke="{ink}" stroke-width="2.5""#));
    }
    picture.path(
        &format!("M{:.1} {:.1}V{sky}m-5 8l5 -8l5 8", x(&graph.mean), y(&top)),
        r##" stroke="#1c1c1c" stroke-width="2.5""##,
    );
    picture.y = ground + 2.0 * LABEL_HEIGHT;
    picture.finish()
}
