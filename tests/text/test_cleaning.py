from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textcls.text.cleaning import Cleaning, changes, clean, fold


@pytest.mark.parametrize(
    ("text", "cleaning", "expected"),
    [
        ("<p>好<b>吃</b></p><script>x=1</script><style>p{}</style>", Cleaning(), "好吃"),
        ("a<b and c>d, i <3 u", Cleaning(), "a<b and c>d, i <3 u"),
        ("<p>a<b 和 <3</p>", Cleaning(), "a<b 和 <3"),
        ("甲&nbsp乙&amp;丙", Cleaning(), "甲 乙&丙"),
        ("ＡＢＣ１２３", Cleaning(), "abc123"),
        ("ＡＢＣ", Cleaning(fold=False), "ＡＢＣ"),
        (
            "这一行写得很长很长所以被切断在计算\n机中间",
            Cleaning(),
            "这一行写得很长很长所以被切断在计算机中间",
        ),
        ("标题\n正文", Cleaning(), "标题\n正文"),
        ("見http://a.cn/x?y=1吧", Cleaning(simplify=True), "见 URL 吧"),
        ("@小明 花了3.5元 a@b.cn", Cleaning(mentions=True, numbers=True), " MENTION  花了 NUMBER 元 a@b.cn"),
        ("【体育】夺冠", Cleaning(phrases=("【体育】",)), " 夺冠"),
    ],
)
def test_cleans(text, cleaning, expected):
    assert clean(text, cleaning) == expected


@given(st.text() | st.text("，。Ａé\u0301ｶﾞ…好\u3000"))
def test_folding_is_nfkc_and_lower_case(text):
    assert fold(text) == normalize("NFKC", text).lower()


def test_a_step_that_is_off_still_shows_what_it_would_do():
    assert list(changes("發票Ａ", Cleaning())) == [
        ("fold", "發票Ａ", "發票a"),
        ("simplify", "發票a", "发票a"),
    ]
