//! Files of positions.

use crate::Positions;
use crate::error::Problem;

fn read(text: &str) -> Vec<Vec<i64>> {
    let positions =
        Positions::from_bytes(text.as_bytes(), "starts").unwrap_or_else(|error| panic!("{text:?}: {error}"));
    positions.iter().map(<[i64]>::to_vec).collect()
}

#[test]
fn files_are_read_as_people_save_them() {
    let files = [
        "3 1000\n-5 200",
        "\u{feff}3,1000\r\n-5,200\r\n",
        "a;b\n3;1000;\n;;\n\n−5;200;",
        "sep=;\nheap 1;heap 2\n3;1 000\n-5;200",
        "Starts of test 7\n\nx y\n3\t\t1e3\n  -5   200 # a note",
        "\"first\",\"second\"\n\"3\",\"1000\"\n\"-5\",\"200\"",
        "(3, 1_000),\n[-5, 200]",
        "3.0,1000.0\r-5.00,2E+2",
        "3,00;1\u{a0}000,00\n-5,00;200,00",
        "1-я куча;2-я куча\n;3;1000\n;-5;200",
        "3\u{a0}1000\n-5\u{a0}200",
        "3,\"1,000\"\n-5,200",
        "\"3,1000\"\n\"-5,200\"",
        "\"3,00\",\"1000,00\"\n'-5,=\"200\"",
        ",a,b\n0,3,1000\n7,-5,200",
        ",0,1\n0,3,1000\n1,-5,200",
        "\"\",\"a\",\"b\"\n\"1\",3,1000\n\"2\",-5,200",
        "\"a\" \"b\"\n\"1\" 3 1000\n\"2\" -5 200",
        "   a     b\n0  3  1000\n1 -5   200",
        "Задание 19\n№ п/п;куча 1;куча 2\n1;3;1000\n2;-5;200",
        ";№;a;b\n;1;3;1000\n;2;-5;200",
        "a,b\n-,-\n3,1000\n-5,200",
        "№;a;b\n;шт.;шт.\n1;3;1000\n2;-5;200",
        "Задание 19;;\n;a;b\n0;3;1000\n1;-5;200",
        "№ a b\n1 3 1000\n2 -5 200",
        "#,a,b\n1,3,1000\n2,-5,200",
        "a\tb\tID\n3\t1000\tx1\n-5\t200\tx2",
    ];
    for file in files {
        assert_eq!(read(file), [[3, 1000], [-5, 200]], "{file:?}");
    }
    assert_eq!(read("n\n5\n12\u{a0}345\n1\u{a0}000"), [[5], [12345], [1000]]);
    assert_eq!(read("n\n5\n\"1,233\""), [[5], [1233]]);
    assert_eq!(read("Starts\n1 5\n2 7"), [[1, 5], [2, 7]]);
    assert_eq!(read("100 200\n7\n1 2 3;"), [vec![100, 200], vec![7], vec![1, 2, 3]]);
}

#[test]
fn a_line_that_cannot_be_read_is_named() {
    let files = [
        ("3 4 x\n5 6", "starts:1:5: `x` is not a whole number"),
        ("x,4\n5,6", "starts:1:1: `x` is not"),
        ("1 2\nend", "starts:2:1: `end` is not"),
        ("a;b\n\n1,5;2", "starts:3:1: `1,5` is not"),
        ("1.000 2", "starts:1:1: `1.000` is not"),
        ("1 000", "starts:1:3: `1 000` may be one number or several"),
        ("1,000", "starts:1:3: `1,000` may be one number or several"),
        ("1,,2", "starts:1:3: a heap is missing"),
        ("1,2,3\n,2,4", "starts:2:1: a heap is missing"),
        (";2;3\n1;2;4", "starts:1:1: a heap is missing"),
        ("1,2\n3,#N/A", "starts:2:3: `#N/A` is not"),
        ("9223372036854775808", "starts:1:1: `9223372036854775808` is too large"),
        ("5\n1.23457E+11", "starts:2:1: `1.23457E+11` may have lost"),
        ("5;1,23457E+11", "starts:1:3: `1,23457E+11` may have lost"),
        ("a,b\n", "there are no positions in starts"),
    ];
    for (file, wanted) in files {
        let error = Positions::from_bytes(file.as_bytes(), "starts").expect_err(file).to_string();
        assert!(error.starts_with(wanted), "{file:?}: {error}");
    }
}

#[test]
fn a_later_problem_points_at_its_row() {
    let positions = Positions::from_bytes(b"a b\n1 2\n\n3 4\n", "starts").unwrap();
    let error = positions.error(1, Problem::new(crate::msg!("overflow")));
    assert_eq!(error.place().map(|place| (place.line, place.width, &place.line_text[..])), Some((4, 3, "3 4")));
}

#[test]
fn count_lines_and_rounded_numbers_draw_a_warning() {
    let warns = |text: &str| !Positions::from_bytes(text.as_bytes(), "starts").unwrap().warnings().is_empty();
    for file in ["2\n2\n1 1\n3\n2 1 4", "3\n5\n7\n9", "2\n5 6\n7 8", "3\n1 2 4", "2\n5 6\n1\n7", "1E+18", "1.5E+03"] {
        assert!(warns(file), "{file:?}");
    }
    for file in ["1\n5", "1\n2\n3", "n\n3\n5\n7\n9", "3 # intended\n5\n7\n9", "1e18\n1e+05", "3.000e+00"] {
        assert!(!warns(file), "{file:?}");
    }
}
