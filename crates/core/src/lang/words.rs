//! Every keyword and built-in name, in English and in Russian, and when two spellings count as the same.

use super::expr::{Aggregate, Builtin};
use super::operation::{DOWNWARDS, Direction, LEFTWARDS, RIGHTWARDS, UPWARDS};
use crate::error::Span;
use crate::message::Argument;

/// The spellings of a keyword, the English one first. One may be several words; longer ones come before their own
/// beginnings.
pub(super) type Keyword = &'static [&'static str];

pub(super) const FOR: Keyword = &["for", "для"];
pub(super) const IN: Keyword = &["in", "из", "в", "∈"];
pub(super) const NOT_IN: Keyword = &["not in", "не из", "не в", "∉"];
pub(super) const IF: Keyword = &["if", "если"];
pub(super) const ELSE: Keyword = &["else", "иначе"];
pub(super) const AND: Keyword = &["and", "и"];
pub(super) const OR: Keyword = &["or", "или"];
pub(super) const NOT: Keyword = &["not", "не"];
pub(super) const WHERE: Keyword = &["where", "где"];
pub(super) const STEP: Keyword = &["step", "шаг"];
pub(super) const MOD: Keyword = &["mod"];
pub(super) const DIV: Keyword = &["div"];

/// The only words that cannot be names.
pub(super) const RESERVED: [Keyword; 7] = [FOR, IF, ELSE, AND, OR, NOT, WHERE];

pub(super) const WITH: Keyword = &["with", "вместе с", "с"];
pub(super) const ONCE: Keyword = &["once", "один раз", "однажды"];
pub(super) const EACH: Keyword = &["each", "каждому", "каждый", "каждого", "каждой", "каждых"];
pub(super) const APPEND: Keyword = &["append", "дописать справа", "приписать справа", "справа", "дописать"];
pub(super) const PREPEND: Keyword = &["prepend", "дописать слева", "приписать слева", "слева"];
pub(super) const SPLIT: Keyword = &["split", "разбить"];
pub(super) const OCTAL: Keyword = &["octal", "восьмеричная"];
pub(super) const PASS: Keyword = &["pass", "пас", "пропуск"];
pub(super) const REPLACE: Keyword = &["replace", "заменить"];
pub(super) const BY: Keyword = &["by", "на"];
pub(super) const SCORING: Keyword = &["scoring", "получая", "очки"];

pub(super) const DIRECTIONS: [(&[Direction], Keyword); 8] = [
    (&[RIGHTWARDS], &["rightwards", "вправо", "направо"]),
    (&[LEFTWARDS], &["leftwards", "влево", "налево"]),
    (&[UPWARDS], &["upwards", "вверх"]),
    (&[DOWNWARDS], &["downwards", "вниз"]),
    (&[RIGHTWARDS, LEFTWARDS], &["horizontally", "по горизонтали", "горизонтально"]),
    (&[DOWNWARDS, UPWARDS], &["vertically", "по вертикали", "вертикально"]),
    (&[(1, 1), (-1, -1), (1, -1), (-1, 1)], &["diagonally", "по диагонали", "диагонально"]),
    (
        &[RIGHTWARDS, LEFTWARDS, DOWNWARDS, UPWARDS],
        &["any way", "в любую сторону", "в любом направлении", "как угодно"],
    ),
];

pub(super) const WORD: Keyword = &["word", "слово", "words", "слова"];
pub(super) const COUNTED: Keyword = &["counted", "по счёту", "с количеством", "количество"];
pub(super) const UNTIL: Keyword = &["until", "до"];

pub(super) const STUCK_LOSES: Keyword = &["loses", "проигрывает", "lose", "loss", "поражение", "проигрыш"];
pub(super) const STUCK_WINS: Keyword = &["wins", "выигрывает", "win", "побеждает", "победа", "выигрыш"];
pub(super) const STUCK_DRAWS: Keyword = &["draws", "ничья", "draw"];
pub(super) const REVISIT: Keyword = &["revisit", "повтор", "повторы"];
pub(super) const OPPONENTS_LAST_MOVE: Keyword =
    &["opponent's last move", "последний ход соперника", "последний ход противника", "opponents last move"];
pub(super) const OWN_LAST_MOVE: Keyword = &["own last move", "свой последний ход"];

pub(super) const ALL: Keyword = &["all", "все"];
pub(super) const MIN: Keyword = &["min", "мин", "минимум"];
pub(super) const MAX: Keyword = &["max", "макс", "максимум"];
pub(super) const SUM: Keyword = &["sum", "сумма"];
pub(super) const PRODUCT: Keyword = &["product", "произведение"];
pub(super) const COUNT: Keyword = &["count", "количество", "сколько"];
pub(super) const OF: Keyword = &["of", "из"];
pub(super) const WINS: Keyword = &["wins", "выигрывает", "побеждает"];
pub(super) const LOSES: Keyword = &["loses", "проигрывает"];
pub(super) const WITHIN: Keyword = &["within", "не более чем за", "в пределах", "in at most"];
pub(super) const IN_EXACTLY: Keyword = &["in exactly", "in", "за", "ровно за"];
/// May follow the K of `wins in K`, and adds nothing.
pub(super) const MOVES_UNIT: Keyword = &["moves", "move", "ход", "хода", "ходов"];
pub(super) const AFTER_A_SLIP: Keyword = &["after a slip", "после ошибки", "после неудачного хода"];

pub(super) const HEAP: Keyword = &["heap", "куча"];
pub(super) const OTHER: Keyword = &["other", "другая"];
pub(super) const TOTAL: Keyword = &["total", "всего", "сумма"];

pub(super) const DEFAULT_PLAYERS: [Keyword; 2] = [&["Petya", "Петя", "Пети"], &["Vanya", "Ваня", "Вани"]];
/// What results say in place of a winner's name.
pub(super) const NOT_PLAYERS: Keyword = &["draw", "over", "unknown"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Head {
    Players,
    Let,
    Heaps,
    Memory,
    Numbers,
    Allowed,
    Start,
    Moves,
    Win,
    Lose,
    Draw,
    Stuck,
    Forbid,
    Ask,
    Position,
    Endless,
    Input,
    Tests,
    Output,
}

pub(super) const HEADS: [(Head, Keyword); 19] = [
    (Head::Players, &["players", "игроки"]),
    (Head::Let, &["let", "пусть"]),
    (Head::Heaps, &["heaps", "кучи"]),
    (Head::Memory, &["memory", "память"]),
    (Head::Numbers, &["numbers", "числа"]),
    (Head::Allowed, &["allowed", "разрешено"]),
    (Head::Start, &["start", "старт", "начало"]),
    (Head::Moves, &["moves", "ходы"]),
    (Head::Win, &["win", "победа", "выигрыш"]),
    (Head::Lose, &["lose", "поражение", "проигрыш"]),
    (Head::Draw, &["draw", "ничья"]),
    (Head::Stuck, &["stuck", "тупик"]),
    (Head::Forbid, &["forbid", "запрет"]),
    (Head::Ask, &["ask", "вопрос"]),
    (Head::Position, &["position", "позиция"]),
    (Head::Endless, &["endless", "бесконечно"]),
    (Head::Input, &["input", "ввод"]),
    (Head::Tests, &["tests", "тесты"]),
    (Head::Output, &["output", "вывод"]),
];

/// Words that people try in place of a statement's keyword. They serve only for advice.
pub(super) const HEAD_SYNONYMS: [(Head, Keyword); 7] = [
    (Head::Heaps, &["piles", "pile", "stones", "stacks", "tokens", "камни", "кучки"]),
    (Head::Start, &["initial", "begin", "init", "from", "исходная", "начальная", "начальное"]),
    (Head::Moves, &["actions", "commands", "steps", "take", "turn", "команды", "действия", "шаги"]),
    (Head::Win, &["end", "goal", "target", "finish", "конец", "цель", "финиш"]),
    (Head::Let, &["const", "constant", "var", "define", "константа"]),
    (Head::Forbid, &["ban", "forbidden", "запрещено", "нельзя"]),
    (Head::Ask, &["question", "find", "query", "найти"]),
];

/// Words of a title that say that the last move loses.
pub(super) const MISERE: Keyword = &["misere", "misère", "мизер", "мизерный", "мизерная", "поддавки"];
pub(super) const LAST: Keyword = &["last", "последний", "последнюю", "последним"];

/// In a comment, these silence the warnings about its line.
const INTENDED: Keyword = &["intended", "так задумано", "так и задумано"];

pub(super) fn says_intended(line: &str) -> bool {
    line.split_once('#').is_some_and(|(_, comment)| INTENDED.iter().any(|word| comment.to_lowercase().contains(word)))
}

impl Head {
    /// Its keyword in the alphabet of `like`.
    pub(super) fn spelled_like(self, like: &str) -> &'static str {
        let spellings = HEADS.iter().filter(|(head, _)| *head == self).flat_map(|(_, keyword)| keyword.iter());
        spellings.copied().find(|word| word.is_ascii() == like.is_ascii()).unwrap_or_default()
    }
}

/// In a message, a keyword is spelt in the message's language.
impl From<Keyword> for Argument {
    fn from(keyword: Keyword) -> Self {
        let russian = keyword.iter().find(|word| !word.is_ascii()).unwrap_or(&keyword[0]);
        Self::Translated([keyword[0], russian])
    }
}

/// What a name means unless the user has given it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Predefined {
    Heap,
    Other,
    Aggregate(Aggregate),
    Truth(bool),
    Function(Builtin),
    Floor,
    Ceil,
    Divisors,
    Digits,
    Draw,
    MovesToWin,
    WinningMoves,
    Grundy,
    Score,
    WinningFirstMoves,
}

pub(super) const PREDEFINED: [(Predefined, Keyword); 31] = [
    (Predefined::Heap, HEAP),
    (Predefined::Other, OTHER),
    (Predefined::Aggregate(Aggregate::Total), TOTAL),
    (Predefined::Aggregate(Aggregate::Product), PRODUCT),
    (Predefined::Aggregate(Aggregate::Largest), &["largest", "наибольшая"]),
    (Predefined::Aggregate(Aggregate::Smallest), &["smallest", "наименьшая"]),
    (Predefined::Aggregate(Aggregate::NimSum), &["nim_sum", "ним_сумма_куч"]),
    (Predefined::Truth(true), &["true", "истина"]),
    (Predefined::Truth(false), &["false", "ложь"]),
    (Predefined::Function(Builtin::Abs), &["abs", "модуль"]),
    (Predefined::Function(Builtin::Min), MIN),
    (Predefined::Function(Builtin::Max), MAX),
    (Predefined::Function(Builtin::Gcd), &["gcd", "нод"]),
    (Predefined::Function(Builtin::Xor), &["xor", "ним_сумма"]),
    (Predefined::Function(Builtin::Isqrt), &["isqrt", "корень"]),
    (Predefined::Function(Builtin::Sqrt), &["sqrt", "точный_корень"]),
    (Predefined::Function(Builtin::IsPrime), &["isprime", "простое"]),
    (Predefined::Function(Builtin::Popcount), &["popcount", "число_единиц"]),
    (Predefined::Function(Builtin::DigitSum), &["digitsum", "сумма_цифр"]),
    (Predefined::Function(Builtin::Length), &["length", "длина"]),
    (Predefined::Function(Builtin::Reverse), &["reverse", "наоборот"]),
    (Predefined::Floor, &["floor", "вниз"]),
    (Predefined::Ceil, &["ceil", "вверх"]),
    (Predefined::Divisors, &["divisors", "делители"]),
    (Predefined::Digits, &["digits", "цифры"]),
    (Predefined::Draw, &["draw", "ничья"]),
    (Predefined::MovesToWin, &["moves_to_win", "ходов_до_победы"]),
    (Predefined::WinningMoves, &["winning_moves", "выигрышных_ходов"]),
    (Predefined::Grundy, &["grundy", "гранди"]),
    (Predefined::WinningFirstMoves, &["winning_first_moves", "выигрышные_первые_ходы"]),
    (Predefined::Score, &["score", "счёт"]),
];

/// A built-in function on collections. Its name means it only before `(`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CollectionFunction {
    Len,
    Sum,
    Any,
    All,
    Sorted,
    Reversed,
    Set,
    List,
    Bag,
    Join,
    Count,
    Indices,
    Enumerate,
    Zip,
    Int,
    Str,
    Subsets,
    Grid,
    Cells,
    Rows,
    Columns,
    Diagonals,
    Neighbours,
    Reachable,
    Components,
}

pub(super) const COLLECTION_FUNCTIONS: [(CollectionFunction, Keyword); 25] = [
    (CollectionFunction::Len, &["len", "размер"]),
    (CollectionFunction::Sum, SUM),
    (CollectionFunction::Any, &["any", "хотя_бы_один", "любой"]),
    (CollectionFunction::All, ALL),
    (CollectionFunction::Sorted, &["sorted", "по_возрастанию"]),
    (CollectionFunction::Reversed, &["reversed", "обратно"]),
    (CollectionFunction::Set, &["set", "множество"]),
    (CollectionFunction::List, &["list", "список"]),
    (CollectionFunction::Bag, &["bag", "мультимножество", "мешок"]),
    (CollectionFunction::Join, &["join", "склеить"]),
    (CollectionFunction::Count, COUNT),
    (CollectionFunction::Indices, &["indices", "индексы"]),
    (CollectionFunction::Enumerate, &["enumerate", "с_индексами"]),
    (CollectionFunction::Zip, &["zip", "попарно"]),
    (CollectionFunction::Int, &["int", "целое", "число"]),
    (CollectionFunction::Str, &["str", "строка", "слово"]),
    (CollectionFunction::Subsets, &["subsets", "подмножества"]),
    (CollectionFunction::Grid, &["grid", "поле", "сетка"]),
    (CollectionFunction::Cells, &["cells", "клетки"]),
    (CollectionFunction::Rows, &["rows", "строки"]),
    (CollectionFunction::Columns, &["columns", "столбцы"]),
    (CollectionFunction::Diagonals, &["diagonals", "диагонали"]),
    (CollectionFunction::Neighbours, &["neighbours", "соседи", "neighbors"]),
    (CollectionFunction::Reachable, &["reachable", "достижимые"]),
    (CollectionFunction::Components, &["components", "компоненты"]),
];

/// For an editor's highlighting: the words that open statements, the other keywords, and the built-in names.
pub fn vocabulary() -> [Vec<&'static str>; 3] {
    let of_expressions = [IN, STEP, MOD, DIV, WORD, COUNTED, UNTIL];
    let of_moves = [WITH, ONCE, EACH, APPEND, PREPEND, SPLIT, OCTAL, PASS, REPLACE, BY, SCORING];
    let of_endings = [STUCK_LOSES, STUCK_WINS, STUCK_DRAWS, REVISIT, OPPONENTS_LAST_MOVE, OWN_LAST_MOVE];
    let of_questions = [ALL, MIN, MAX, SUM, COUNT, OF, WINS, WITHIN, IN_EXACTLY, AFTER_A_SLIP];
    let keywords = [&RESERVED[..], &of_expressions, &of_moves, &of_endings, &of_questions].concat().concat();
    [
        spellings(&HEADS).collect(),
        keywords.into_iter().chain(spellings(&DIRECTIONS)).collect(),
        spellings(&PREDEFINED).chain(spellings(&COLLECTION_FUNCTIONS)).collect(),
    ]
}

/// The letters without their case, and with Cyrillic ones replaced by the Latin ones that they look like.
pub(super) fn folded(word: &str) -> impl Iterator<Item = char> {
    word.chars().flat_map(char::to_lowercase).map(|letter| match letter {
        'а' => 'a',
        'в' => 'b',
        'с' => 'c',
        'е' | 'ё' => 'e',
        'н' => 'h',
        'і' => 'i',
        'к' => 'k',
        'м' => 'm',
        'о' => 'o',
        'р' => 'p',
        'ѕ' => 's',
        'т' => 't',
        'х' => 'x',
        'у' => 'y',
        '’' | '‘' | '`' | '´' => '\'',
        other => other,
    })
}

pub(super) fn alike(a: &str, b: &str) -> bool {
    folded(a).eq(folded(b))
}

/// Whether one of `names` is alike to this name. All are places in `text`.
pub(super) fn is_among(name: Span, names: &[Span], text: &str) -> bool {
    names.iter().any(|other| alike(other.text(text), name.text(text)))
}

/// Whether `typed` is this one word of a keyword. The Latin names `b`, `c` and `he` are not `в`, `с` and `не`.
pub(super) fn is_word(typed: &str, word: &str) -> bool {
    if typed.is_ascii() { typed.eq_ignore_ascii_case(word) } else { alike(typed, word) }
}

pub(super) fn spells(typed: &str, keyword: Keyword) -> bool {
    keyword.iter().any(|word| is_word(typed, word))
}

pub(super) fn is_reserved(typed: &str) -> bool {
    RESERVED.iter().any(|keyword| spells(typed, keyword))
}

pub(super) fn find<T: Copy>(typed: &str, table: &[(T, Keyword)]) -> Option<T> {
    table.iter().find(|(_, keyword)| spells(typed, keyword)).map(|(meaning, _)| *meaning)
}

pub(super) fn spellings<T>(table: &[(T, Keyword)]) -> impl Iterator<Item = &'static str> {
    table.iter().flat_map(|(_, keyword)| keyword.iter().copied())
}

/// The candidate that `typed` is most likely a slip of the finger for, and whether it is close enough to be one.
pub(super) fn nearest<'a>(typed: &str, candidates: impl Iterator<Item = &'a str>) -> Option<(&'a str, bool)> {
    const COMPARED: usize = 40;
    let key = |word: &str| folded(word).take(COMPARED).collect::<String>();
    let typed = key(typed);
    let (distance, best) = candidates.map(|word| (strsim::osa_distance(&typed, &key(word)), word)).min()?;
    Some((best, distance <= (typed.chars().count() + 1) / 3))
}
