"""The columns that downloads add to a table. The Chinese app names them in Chinese, and both read back."""

from collections.abc import Collection

from textcls.corpus.corpus import unused_name
from textcls.i18n import language

# Part of the file format, so not in the catalogue of translations.
IN_CHINESE = {
    "text": "文本",
    "label": "标签",
    "source": "来源",
    "split": "划分",
    "predicted_label": "预测类别",
    "confidence": "置信度",
    "label_confidences": "各标签置信度",
    "needs_review": "需要复核",
    "final_label": "最终标签",
    "label_source": "标签来源",
    "original_label": "修改前的标签",
    "topic": "主题编号",
    "topic_name": "主题名称",
}


def heading(name: str, beside: Collection[str] = ()) -> str:
    return unused_name(IN_CHINESE[name] if language.get() == "zh" else name, beside)


def spellings(*names: str) -> tuple[str, ...]:
    return (*names, *(IN_CHINESE[name] for name in names))
