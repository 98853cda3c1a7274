"""The names that people conventionally give to columns, files and folders."""

import re
import unicodedata

from textcls.corpus.added_columns import spellings
from textcls.reading.table import NamedSplit


def _names(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


TEXT = _names(
    "text texts sentence sentences content contents review reviews comment comments body message document"
    " tweet utterance 内容 內容 文本 正文 评论 評論 句子 评论内容 评价内容 文本内容"
)
TEXT_HINTS = TEXT | _names(
    "title headline description question query summary abstract feedback post article doc sms msg"
    " 标题 標題 描述 问题 問題 摘要 反馈 留言 评价 評價 意见 文章 详情 原文 消息 短信"
)
LABEL = _names(
    "label labels category categories class target sentiment intent polarity"
    " 类别 類別 分类 分類 标签 標籤 类目 情感 意图 标注"
)
LABEL_HINTS = LABEL | _names(
    "type topic tag cat y emotion choice spam 哪一类 哪类 类型 類型 主题 主題 种类 情绪 倾向"
)
OTHER = _names("id index no date time timestamp url source split 编号 編號 序号 序號 日期 时间 来源")
CIRCUMSTANCES = _names(  # where, when, by whom and about what: columns to count by, not to predict
    "shop store branch outlet restaurant hotel region city province state country area location month year"
    " week day quarter date time source channel platform device user author annotator gender age brand sku"
    " 店 地区 地區 区域 區域 城市 省 国家 位置 属地 月 年 季度 星期 日期 时间 時間 来源 來源 渠道 平台 工具"
    " 设备 用户名 昵称 作者 性别 性別 品牌 商品 型号"
)
PLACE_OR_TIME = re.compile(
    r".{1,9}[店市省区區县縣]|(\d{2,4}[-/.年])?\d\d?月份?|[一二三四五六七八九十]{1,2}月份?|(19|20)\d\d(年|-?Q\d)?"
)
QUESTION = re.compile(r"[Qq]\d+(_\d+)?|\d+[、.].+|.+[?？]")
SPLIT = _names("split set subset fold partition 划分 数据集")
TOTAL = re.compile(r"(totals?|sum|[合总總共][计計])[:\d ]*[条條]?|共 ?\d+ ?[条條行].{0,3}")
UNLABELLED = _names("unlabelled unlabeled unsup 未标注 未標註 待标注 无标签")
NOTES = _names(  # beside a corpus. Within it, a document may well have such a name
    "license licence copying changelog citation notes class classes classnames label labels"
    " categories vocabulary dict metadata datasetinfo 说明 說明 数据说明 使用说明 词典 类别 标签"
)
COMPANION = re.compile(r"^readme|(stop.?words?|vocab|user.?dict|sample.?submission|停用[词詞]表?)([\W_]|$)")

_OUTPUTS = spellings("predicted_label", "confidence", "label_confidences", "needs_review", "original_label")
_OWN_OUTPUT = re.compile(rf"({'|'.join(_OUTPUTS)})([ _.]?\(?\d+\)?)?")
_HALVES: dict[NamedSplit, str] = {
    "train": r"(?<![a-z])train(ing)?(set|data)?(?![a-z])|训练集?|訓練集?",
    "dev": r"(?<![a-z])(dev|val|valid|validation)(set|data)?(?![a-z])|验证集?|驗證集?",
    "test": r"(?<![a-z])test(ing)?(set|data)?(?![a-z])|测试集?|測試集?",
}
HALF = re.compile("|".join(f"(?P<{half}>{pattern})" for half, pattern in _HALVES.items()), re.I)


def key(name: str) -> str:
    """A name without the differences that people do not mean: case, width and surrounding space."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def hints_at(name: str, hints: frozenset[str]) -> bool:
    """Whether one of the hints is a word of this name, as in `review_text`, `reviewText` or 工单内容."""
    words = re.findall(r"[a-z]+", key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))
    return not hints.isdisjoint(words) or any(hint in name for hint in hints if not hint.isascii())


def is_own_output(name: str) -> bool:
    return bool(_OWN_OUTPUT.fullmatch(key(name)))


def split_named(name: str) -> NamedSplit | None:
    named = {match.lastgroup for match in HALF.finditer(name)}
    return next((half for half in _HALVES if named == {half}), None)
