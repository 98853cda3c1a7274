"""Users' text stays text. Streamlit's labels render Markdown, which fetches images and strikes words."""

import re
from html import escape

from textcls.i18n import Message, _

_PLAIN = re.compile(r"(?!.*www\.)(?:[^\W_]|[ ，。、·–]|(?<=\w)[.-](?=\w)|,(?= ))*(?<! )")


def plain(text: str) -> str:
    """Markdown that shows exactly this text. Only a code span stops everything."""
    if _PLAIN.fullmatch(text):
        return text
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    line = re.sub(r"[\r\n]+", " ", text)
    return f"{fence} {line} {fence}"


def markdown(message: Message) -> str:
    def safe(value: object) -> object:
        return (
            markdown(value)
            if isinstance(value, Message)
            else plain(value)
            if isinstance(value, str)
            else value
        )

    return _(message.template, **{name: safe(value) for name, value in message.values})


def html(content: str, kind: str, tag: str = "span", style: str = "", hint: str = "") -> str:
    """An element of one of the kinds in `style.css`. `content` is HTML already."""
    attributes = "".join(f' {name}="{escape(v)}"' for name, v in {"style": style, "title": hint}.items() if v)
    return f'<{tag} class="tc-{kind}"{attributes}>{content}</{tag}>'
