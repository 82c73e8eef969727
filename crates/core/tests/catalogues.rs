//! The English and Russian messages match each other and the code that uses them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

type Catalogue = BTreeMap<String, Pattern<String>>;

fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { files_under(&path, extension) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// The crates that have messages of their own.
const CRATES: [&str; 2] = ["core", "cli"];

fn folder_of(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
}

fn catalogue(name: &str, language: &str) -> Catalogue {
    let mut catalogue = Catalogue::new();
    for path in files_under(&folder_of(name).join("locales").join(language), "ftl") {
        let resource = fluent_syntax::parser::parse(std::fs::read_to_string(&path).unwrap());
        for entry in resource.unwrap_or_else(|(_, errors)| panic!("{path:?}: {errors:?}")).body {
            if let Entry::Message(message) = entry {
                let earlier = catalogue.insert(message.id.name.clone(), message.value.unwrap());
                assert!(earlier.is_none(), "{path:?}: `{}` stands twice", message.id.name);
            }
        }
    }
    assert!(!catalogue.is_empty());
    catalogue
}

/// With those of the messages that it includes.
fn arguments(pattern: &Pattern<String>, catalogue: &Catalogue) -> BTreeSet<String> {
    let of_inline = |inline: &InlineExpression<String>| match inline {
        InlineExpression::VariableReference { id } => BTreeSet::from([id.name.clone()]),
        InlineExpression::MessageReference { id, .. } => arguments(&catalogue[&id.name], catalogue),
        _ => BTreeSet::new(),
    };
    let of_element = |element: &PatternElement<String>| match element {
        PatternElement::TextElement { .. } => BTreeSet::new(),
        PatternElement::Placeable { expression: Expression::Inline(inline) } => of_inline(inline),
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => variants
            .iter()
            .flat_map(|variant| arguments(&variant.value, catalogue))
            .chain(of_inline(selector))
            .collect(),
    };
    pattern.elements.iter().flat_map(of_element).collect()
}

#[test]
fn both_languages_have_the_same_keys_and_arguments() {
    for name in CRATES {
        let [english, russian]: [BTreeSet<_>; 2] = ["en", "ru"].map(|language| {
            let catalogue = catalogue(name, language);
            catalogue.iter().map(|(key, pattern)| (key.clone(), arguments(pattern, &catalogue))).collect()
        });
        let (only_english, only_russian) = (&english - &russian, &russian - &english);
        assert!(english == russian, "only in English: {only_english:?}\nonly in Russian: {only_russian:?}");
    }
}

#[test]
fn every_message_in_the_code_exists() {
    for name in CRATES {
        let (english, mut uses) = (catalogue(name, "en"), 0);
        for path in files_under(&folder_of(name).join("src"), "rs") {
            let source = std::fs::read_to_string(&path).unwrap();
            let code: String = source.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect();
            for call in code.split("msg!(\"").skip(1) {
                let key = call.split('"').next().unwrap();
                assert!(english.contains_key(key), "{path:?}: no message `{key}`");
                uses += 1;
            }
        }
        assert!(uses > 0);
    }
}
