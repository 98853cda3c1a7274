import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textcls import parallel
from textcls.text.cleaning import NO_CLEANING, Cleaning, clean
from textcls.text.codes import word_codes
from textcls.text.dictionary import DictionaryEntry, parse_dictionary
from textcls.text.segmenting import Segmenting, segment
from textcls.text.stopwords import is_meaningful, stop_list

ENGINES = ("rjieba", "jieba")


@pytest.fixture(scope="module")
def jieba():
    with warnings.catch_warnings(action="ignore"):
        from jieba import Tokenizer

        tokenizer = Tokenizer()
        tokenizer.FREQ, tokenizer.total = Tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer


def words(text, **settings):
    return segment([text], Segmenting(**settings)).of(0)


@pytest.mark.parametrize(("engine", "least"), [("jieba", 1), ("rjieba", 0.97)])
@pytest.mark.parametrize("mode", ["precise", "full", "search"])
def test_gives_jiebas_tokens(news, jieba, engine, least, mode):
    reference = {
        "precise": jieba.cut,
        "full": lambda t: jieba.cut(t, cut_all=True),
        "search": jieba.cut_for_search,
    }[mode]
    tokens = segment(news.texts, Segmenting(NO_CLEANING, engine, mode))
    same = [tokens.of(row) == list(filter(None, reference(text))) for row, text in enumerate(news.texts)]
    assert sum(same) >= least * len(same)


@pytest.mark.parametrize("engine", ENGINES)
def test_dictionary_entries_with_spaces_and_symbols_match(engine):
    text = "用Mate 60做A/B测试[笑cry]，AI写MAIL，喝café看带火景点"
    entries = parse_dictionary(["Mate 60", "A/B测试 5 n", "[笑cry]", "AI", "带火景点"], [text])
    cut = words(text, engine=engine, dictionary=entries)
    assert {"mate 60", "a/b测试", "[笑cry]", "ai", "mail", "café", "带火景点"} <= set(cut)


def test_a_trailing_number_is_a_frequency_unless_the_line_is_in_the_corpus():
    lines = ["Mate 60", "云计算 60", "machine learning", "创新办 3 i"]
    assert parse_dictionary(lines, ["新款 mate 60 上市"]) == (
        DictionaryEntry("Mate 60"),
        DictionaryEntry("云计算", 60),
        DictionaryEntry("machine learning"),
        DictionaryEntry("创新办", 3, "i"),
    )


@pytest.mark.parametrize("line", ["手机壳 100 n", "手机壳,100,n", "手机壳\t100\tn", "手机壳 n 100"])
def test_other_ways_to_write_an_entry(line):
    assert parse_dictionary([line], []) == (DictionaryEntry("手机壳", 100, "n"),)


@pytest.mark.parametrize("engine", ENGINES)
def test_one_dictionary_never_reaches_another_user(engine):
    text = "南京市长江大桥"
    theirs = words(
        text, engine=engine, dictionary=(DictionaryEntry("长江大桥", 0), DictionaryEntry("江大桥", 99_999))
    )
    assert "长江大桥" not in theirs
    assert words(text, engine=engine) == ["南京市", "长江大桥"]


@given(st.lists(st.text(max_size=30) | st.text("南京市长江大桥 ,aé1", max_size=30), max_size=5))
def test_the_precise_cut_loses_no_character(texts):
    tokens = segment(texts, Segmenting())
    assert ["".join(tokens.of(row)) for row in range(len(tokens))] == [clean(t, Cleaning()) for t in texts]


def test_several_processes_give_the_same_tokens(news, monkeypatch):
    alone = segment(news.texts, Segmenting())
    for name, value in {
        "can_start_workers": lambda: True,
        "CHUNK_CHARACTERS": 1_000,
        "PARALLEL_FROM_CHARACTERS": 0,
    }.items():
        monkeypatch.setattr(parallel, name, value)
    shared = segment(news.texts, Segmenting())
    assert [shared.of(row) for row in range(len(news))] == [alone.of(row) for row in range(len(news))]


@given(st.lists(st.text(max_size=8), max_size=20))
def test_word_codes_equal_the_plain_formula(spellings):
    def scramble(value):
        value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        value = (value ^ value >> 27) * 0x94D049BB133111EB % 2**64
        return value ^ value >> 31

    expected = [
        sum(scramble(ord(c) | place << 32) for place, c in enumerate(w, 1)) % 2**64 for w in spellings
    ]
    assert word_codes(spellings).tolist() == expected


def test_the_built_in_stop_list_keeps_negations_and_judgements():
    stopwords = stop_list(["快递"], True, Cleaning())
    assert {"的", "the", "快递"} <= stopwords
    assert not {"不", "好", "差", "没", "not"} & stopwords


def test_top_terms_skip_punctuation_numbers_and_function_words():
    assert list(filter(is_meaningful, ["，", "的", "2024", "the", "URL", "快递", "差"])) == ["快递", "差"]
