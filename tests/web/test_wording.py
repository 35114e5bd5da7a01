"""Each language's messages are whole, and agree with the code that uses them."""

import ast
import json
import re
from pathlib import Path

import pytest

import badugi
from badugi._sitting.message import all_of, cards, label, message
from badugi._web.wording import english

SOURCE = Path(badugi.__file__).parent
PAGE = SOURCE / "_web" / "page"
PLURALS = {"en": {"one", "other"}, "ar": {"one", "two", "few", "many", "other"}}
PYTHON = [path for part in ("_sitting", "_web", "cli") for path in (SOURCE / part).rglob("*.py")]
CODE = [*PYTHON, *PAGE.glob("*.js"), *PAGE.glob("*.html")]


def without_repeats(pairs):
    assert len(dict(pairs)) == len(pairs), "a key is there twice"
    return dict(pairs)


WORDS = {
    path.stem: json.loads(path.read_bytes(), object_pairs_hook=without_repeats)
    for path in (PAGE / "messages").iterdir()
}


def forms(entry):
    return list(entry.values()) if isinstance(entry, dict) else [entry]


def values_of(text):
    return set(re.findall(r"{(\w+)}", text))


def keys_in_code():
    """The keys that are written whole, and the beginnings of those that are put together."""
    text = "\n".join(path.read_text("utf-8") for path in CODE)
    families = "|".join({key.partition(".")[0] for key in WORDS["en"]})
    whole = set(re.findall(rf'"((?:{families})\.[\w.-]*\w)"', text))
    begun = set(re.findall(rf'["`]((?:{families})\.(?:[\w-]+\.)*)\$?{{', text))
    return {key for key in whole if not (PAGE / key).exists()}, begun


@pytest.mark.parametrize("language", WORDS)
def test_no_message_is_missing_or_unused(language):
    whole, begun = keys_in_code()
    keys = set(WORDS[language])
    assert keys == set(WORDS["en"])
    assert whole - keys == set()
    assert {key for key in keys - whole if not key.startswith(tuple(begun))} == set()


@pytest.mark.parametrize("language", WORDS)
def test_each_language_has_the_same_values_and_all_its_plural_forms(language):
    for key, entry in WORDS[language].items():
        wanted = values_of(forms(WORDS["en"][key])[-1])
        assert values_of(forms(entry)[-1]) == wanted, key
        for text in forms(entry):  # a form such as the dual may say the count in words
            assert values_of(text) | {"count"} == wanted | {"count"}, key
            assert not set("{}") & set(re.sub(r"{\w+}", "", text)), key
        if isinstance(entry, dict):
            assert entry.keys() - {"zero"} == PLURALS[language], key
            assert list(entry)[-1] == "other", key


def test_no_arabic_message_was_left_in_english():
    for key, entry in WORDS["ar"].items():
        for text in forms(entry):
            has_latin_word = re.search("[a-z]{3}", re.sub(r"{\w+}", "", text))
            assert not has_latin_word or re.search("[\u0621-\u064a]", text), key


def test_the_server_gives_each_message_its_values():
    checked = set()
    for path in PYTHON:
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("message" | "Refusal"), [ast.Constant(key)], given):
                    wanted = values_of(forms(WORDS["en"][key])[-1])
                    assert wanted <= {value.arg for value in given}, key
                    checked.add(key)
    assert {"log.sits_down", "refused.name_long"} <= checked


def test_each_kind_of_value_is_said_and_a_name_stays_text():
    said = message(
        "win.tie",
        names=all_of(["{pot}", "Bo"]),
        hand=label("T-4-2-A"),
        pot=message("pot.only", amount=21),
        shares=all_of([11, 10]),
    )
    expected = "<{pot}> and <Bo> tie with T-4-2-A, and share the pot of 21: 11 and 10."
    assert english(said, "<{}>".format) == expected
    assert english(json.loads(json.dumps(said)), "<{}>".format) == expected
    held = cards(badugi.parse("As 2h"))
    assert english(message("own.dealt", cards=held)) == "You are dealt As 2h."
