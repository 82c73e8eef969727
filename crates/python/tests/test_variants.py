import csv
import io
from xml.etree import ElementTree

import pytest
from pygiftparser import parser as gift_parser

import lastmove
from games import ROOT

TASK = ROOT / "examples/exam-variants.game"
LABELS = ["19", "20", "21"]


@pytest.fixture(scope="module", params=["en", "ru"])
def made(request):
    return lastmove.variants(TASK, {"N": range(60, 151), "A": "3..15"}, lang=request.param)


def keys(made):
    """In the order of Moodle's categories."""
    return [(label, variant) for label in LABELS for variant in made]


def test_each_variant_has_the_answers_of_its_rules(made):
    assert len({str(variant.answers) for variant in made}) == len(made) == 30
    for variant in made:
        assert lastmove.solve(TASK, variant.constants).answers == variant.answers


def test_another_parser_reads_the_gift_file(made):
    questions = gift_parser.parse(made.render("gift")).questions
    for question, (label, variant) in zip(questions, keys(made), strict=True):
        numbers = variant.answers[label]
        assert question.category.endswith(label)
        assert f" {variant.constants['N']}." in question.text
        assert type(question.answer).__name__ == ("Numerical" if len(numbers) == 1 else "Short")
        assert question.answer.options[0].text == " ".join(map(str, numbers))


def test_another_parser_reads_the_moodle_file(made):
    quiz = ElementTree.fromstring(made.render("moodle").encode())
    categories = [it.findtext("category/text") for it in quiz if it.get("type") == "category"]
    assert [path[-2:] for path in categories] == LABELS
    questions = [it for it in quiz if it.get("type") != "category"]
    for question, (label, variant) in zip(questions, keys(made), strict=True):
        numbers = variant.answers[label]
        assert question.get("type") == ("numerical" if len(numbers) == 1 else "shortanswer")
        assert question.findtext("answer[@fraction='100']/text") == " ".join(map(str, numbers))
        paragraphs = ElementTree.fromstring(f"<div>{question.findtext('questiontext/text')}</div>")
        assert all(text in variant.statement for text in paragraphs.itertext())


def test_the_spreadsheet_has_a_row_for_each_variant(made):
    text = io.StringIO(made.render("csv").lstrip("\ufeff"), newline="")
    rows = csv.DictReader(text, delimiter=";" if made.lang == "ru" else ",")
    for row, variant in zip(rows, made, strict=True):
        assert (row["statement"], row["20"]) == (variant.statement, ", ".join(map(str, variant.answers["20"])))


def test_what_is_missing_is_said():
    with pytest.warns(lastmove.RulesWarning, match="only 1 of 30"):
        lastmove.variants(TASK, {"N": [77]})
    with pytest.raises(lastmove.RulesError, match="no constant `M`"):
        lastmove.variants(TASK, {"M": [77]})
    with pytest.warns(lastmove.RulesWarning, match="cannot be put in the words"):
        made = lastmove.variants(ROOT / "examples/kayles.game")
    assert made.variants[0].statement is None
    with pytest.raises(lastmove.RulesError):
        made.render("html")
