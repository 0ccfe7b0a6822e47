"""Recognition of time columns by their names."""

import re

DATE_PARTS = {
    "year": "year|yr|yyyy|jahr|année|annee|año|ano|anno|jaar|år",
    "quarter": "quarter|qtr|quartal|trimestre",
    "month": "month|mon|mo|monat|mois|mes|mês|mese|maand",
    "week": "week|wk|woche|kw|semaine|semana",
    "day of year": "doy|dayofyear|yday",
    "day": "day|dy|tag|jour|día|dia|giorno|dag",
    "hour": "hour|hr|stunde|heure|hora",
    "minute": "minute",
    "second": "second",
}
COUNTER = "|unnamed0|id|n|no|nr|row|rownames|obs"
DATE = "dates?|datetime|datum|fecha"
TIME = f"time|timestamp|zeit|uhrzeit|zeitstempel|tiempo|tijd|{DATE}|{DATE_PARTS['year']}"
_POSSIBLE_TIME = "ts?|times|temps|tempo|epoch|elapsed|m?jd|period|step|sample|index|sec|ms"
_POSSIBLE_TIME += "|".join(["", TIME, *DATE_PARTS.values(), "(year|month|week|day|hour|minute|second)s"])


def match_name(pattern: str, name: str) -> bool:
    """Whether `name` matches `pattern`, ignoring case, punctuation and a unit in brackets."""
    return bool(re.fullmatch(pattern, "".join(_split_words(name))))


def may_be_time(name: str) -> bool:
    """Whether the name often means time, like "t" or "time_ms", but may be a temperature or a duration."""
    return match_name(TIME, name) or any(re.fullmatch(_POSSIBLE_TIME, word) for word in _split_words(name))


def _split_words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.split(r"[(\[]", name)[0]).lower())
