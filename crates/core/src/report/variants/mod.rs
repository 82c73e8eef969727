//! Variants of a task as sheets to print, as questions for Moodle, and as data.

mod data;
mod document;
mod moodle;

use document::Block;

use super::strategy::Style;
use super::words::{join, tuple};
use crate::error::Error;
use crate::message::Message;
use crate::msg;
use crate::solve::Answer;
use crate::task::prose::{Paragraph, Statement};
use crate::task::worked::WorkedSolution;
use crate::task::{Variant, Variants};
use crate::{ExplanationFormat, TableFormat};

/// A way to write [`Variants`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VariantsFormat {
    /// A page that prints each variant on a sheet, then the key, then any solutions.
    Html,
    /// The same as Markdown.
    Markdown,
    /// Moodle's GIFT: a category for each question, with all its variants.
    Gift,
    /// The same as Moodle XML.
    Moodle,
    /// A header, then a row for each variant.
    Csv,
    /// One JSON object.
    Json,
}

impl Variants {
    /// The variants in that format. All but CSV and JSON fail if there is a [`Self::why_no_statement`].
    pub fn render(&self, format: VariantsFormat, style: &Style) -> Result<String, Error> {
        let style = &Style { colour: false, ..style.clone() };
        Ok(match format {
            VariantsFormat::Html => document::html_page(&self.title(style), &self.sheets(style)?, style.language),
            VariantsFormat::Markdown => document::markdown(&self.sheets(style)?.concat()),
            VariantsFormat::Gift => moodle::gift(&moodle::categories(self, style)?),
            VariantsFormat::Moodle => moodle::xml(&moodle::categories(self, style)?),
            VariantsFormat::Csv => data::csv(self, style),
            VariantsFormat::Json => format!("{}\n", data::json(self, style)),
        })
    }

    fn title(&self, style: &Style) -> String {
        let title = self.list().first().and_then(|variant| variant.rules.model().title.clone());
        title.unwrap_or_else(|| msg!("variants-title").text(style.language))
    }

    fn sheets(&self, style: &Style) -> Result<Vec<Vec<Block>>, Error> {
        let say = |message: Message| message.text(style.language);
        let (mut sheets, mut solutions) = (Vec::new(), Vec::new());
        for (variant, number) in self.list().iter().zip(1_usize..) {
            let is_alone = variant.constants().is_empty();
            let title = if is_alone { self.title(style) } else { say(msg!("variants-number", number = number)) };
            sheets.push([Block::Title(title)].into_iter().chain(variant.statement_blocks(true, style)?).collect());
            let title = Block::Title(say(msg!("variants-solution", number = number)));
            solutions.extend(variant.solution_blocks(style).map(|blocks| [vec![title], blocks].concat()));
        }
        if let Some(first) = self.list().first().filter(|first| !first.answers().is_empty()) {
            let names = first.constants().iter().map(|(name, _)| name.clone());
            let tasks = first.answers().iter().map(|answer| heading(answer, style));
            let mut rows = vec![[say(msg!("variants-variant"))].into_iter().chain(names).chain(tasks).collect()];
            rows.extend(self.list().iter().zip(1_usize..).map(|(variant, number)| {
                let values = variant.constants().iter().map(|(_, value)| value.to_string());
                let answers = variant.answers().iter().map(|answer| key(answer, style));
                [number.to_string()].into_iter().chain(values).chain(answers).collect()
            }));
            sheets.push(vec![Block::Title(say(msg!("variants-key"))), Block::Table(rows)]);
        }
        Ok(sheets.into_iter().chain(solutions).collect())
    }
}

impl Variant {
    /// The game and its questions as plain text.
    pub fn statement(&self, style: &Style) -> Result<String, Error> {
        Ok(document::text(&self.statement_blocks(false, style)?))
    }

    fn prose(&self) -> Result<&Statement, Error> {
        self.statement.as_ref().map_err(Error::clone)
    }

    fn statement_blocks(&self, leaves_room: bool, style: &Style) -> Result<Vec<Block>, Error> {
        let statement = self.prose()?;
        let mut blocks = blocks_of(&statement.game, style);
        for (question, answer) in statement.questions.iter().zip(self.answers()) {
            blocks.push(Block::Heading(heading(answer, style)));
            blocks.extend(blocks_of(question, style));
            blocks.extend(leaves_room.then(|| Block::Blank(msg!("variants-answer").text(style.language))));
        }
        Ok(blocks)
    }

    fn solution_blocks(&self, style: &Style) -> Option<Vec<Block>> {
        let solution = self.solution.as_ref()?;
        let mut blocks = Vec::from_iter(table_block(solution, style));
        for (index, answer) in self.answers().iter().enumerate() {
            blocks.push(Block::Heading(heading(answer, style)));
            blocks.extend(self.reasoning(solution, index, style));
        }
        Some(blocks)
    }

    /// For one question.
    fn reasoning(&self, solution: &WorkedSolution, index: usize, style: &Style) -> Vec<Block> {
        let (answer, say) = (&self.answers()[index], |message: Message| capitalised(&message.text(style.language)));
        let mut blocks = Vec::from_iter(answer.taken_from(style.language).map(|set| Block::Paragraph(say(set) + ".")));
        blocks.extend(solution.trees[index].iter().map(|tree| Block::Figure {
            svg: tree.render(ExplanationFormat::Svg, style),
            text: tree.render(ExplanationFormat::Text, style),
        }));
        blocks.push(Block::Paragraph(say(msg!("variants-answer-is", answer = key(answer, style)))));
        blocks
    }
}

fn table_block(solution: &WorkedSolution, style: &Style) -> Option<Block> {
    let table = solution.table.as_ref()?;
    Some(Block::Figure { svg: table.render(TableFormat::Svg, style), text: table.render(TableFormat::Text, style) })
}

fn blocks_of(paragraphs: &[Paragraph], style: &Style) -> Vec<Block> {
    let mut blocks = Vec::new();
    for Paragraph { sentences, items } in paragraphs {
        blocks.push(Block::Paragraph(join(sentences.iter().map(|it| capitalised(&it.text(style.language))), " ")));
        let item =
            |(item, place): (&Message, usize)| item.text(style.language) + if place < items.len() { ";" } else { "." };
        blocks.extend((!items.is_empty()).then(|| Block::List(items.iter().zip(1..).map(item).collect())));
    }
    blocks
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn heading(answer: &Answer, style: &Style) -> String {
    msg!("variants-task", label = answer.label()).text(style.language)
}

fn key(answer: &Answer, style: &Style) -> String {
    match &answer.shown_values().unwrap_or_default()[..] {
        [] => msg!("variants-no-value").text(style.language),
        rows => join(rows.iter().map(|row| tuple(row)), ", "),
    }
}
