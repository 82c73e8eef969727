//! An error as it is shown to people: the message, the line with its fault underlined, and the advice.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::error::{Error, Place, Problem};
use crate::message::Language;
use crate::msg;

/// How many characters of a long line are shown before the fault, and in all.
const SHOWN_BEFORE: usize = 60;
const SHOWN: usize = 110;

impl Error {
    /// An error in a text that is no part of any rules.
    pub(crate) fn in_text(origin: &str, text: &str, problem: Problem) -> Self {
        let place =
            problem.span.and_then(|span| super::text::place(origin, text, span.start as usize..span.end as usize));
        Self::new(problem, place)
    }

    /// The error in several lines, without a final line end. `colour` adds ANSI escapes.
    pub fn render(&self, language: Language, colour: bool) -> String {
        self.render_as(Level::ERROR.with_name(msg!("label-error").text(language)), language, colour)
    }

    pub(super) fn render_as_warning(&self, language: Language, colour: bool) -> String {
        self.render_as(Level::WARNING.with_name(msg!("label-warning").text(language)), language, colour)
    }

    fn render_as(&self, level: Level, language: Language, colour: bool) -> String {
        let mut group = Group::with_title(level.primary_title(self.message().text(language)));
        let mut locations = [String::new(), String::new()];
        if let Some(place) = self.place() {
            let [before, fault, after] = shown_parts(place);
            let underline = AnnotationKind::Primary.span(before.len()..before.len() + fault.len());
            let location = |column| format!("{}:{}:{column}", place.origin, place.line);
            locations = [before.chars().count() + 1, place.column].map(location);
            let snippet = Snippet::source(before + &fault + &after).path(&place.origin).line_start(place.line);
            group = group.element(snippet.annotation(underline));
        }
        if let Some(help) = self.help() {
            let advice = help.text(language).replace(char::is_control, "\u{fffd}");
            group = group.element(Level::HELP.with_name(msg!("label-help").text(language)).message(advice));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        // The line is trimmed already, so the renderer has counted the column from the cut.
        let text = renderer.term_width(8 * SHOWN).render(&[group]).replacen(&locations[0], &locations[1], 1);
        // With no line to show, the renderer still draws a piece of the margin above the advice.
        let margin = (self.place().is_none() && self.help().is_some()).then(|| text.lines().count().saturating_sub(2));
        let lines = text.lines().enumerate().filter(|&(index, _)| Some(index) != margin);
        lines.map(|(_, line)| line).collect::<Vec<_>>().join("\n")
    }
}

/// The line before, at and after the fault.
fn shown_parts(place: &Place) -> [String; 3] {
    let (length, start) = (place.line_text.chars().count(), place.column.saturating_sub(1));
    let first = start.saturating_sub(SHOWN_BEFORE).min(length.saturating_sub(SHOWN));
    let last = length.min(first + SHOWN);
    let end = last.min(start + place.width);
    let part = |from: usize, to: usize| place.line_text.chars().take(to).skip(from).collect::<String>();
    let dots = |is_cut: bool| if is_cut { "…" } else { "" };
    [dots(first > 0).to_owned() + &part(first, start), part(start, end), part(end, last) + dots(last < length)]
}
