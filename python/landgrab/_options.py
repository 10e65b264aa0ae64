"""The keywords with which a scenario is read and changed."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from landgrab import _values
from landgrab._errors import UsageError, make
from landgrab._values import Amount, Bundle


class Options(TypedDict, total=False):
    """The keywords of `load`, `example` and `Scenario.replace`: the command's options, with `_` for `-`.

    `None` takes a key out of the scenario, as in `horizon=None`. Those from `id_column` on are for tables.
    """

    target: Amount | None
    cash: Amount
    rival_cash: Amount
    funding: Amount | None
    rival_funding: Amount | None
    rival_target: Amount | None
    max_deals: int | None
    rival_max_deals: int | None
    leverage: Amount | None
    rival_leverage: Amount | None
    reinvest: Amount | None
    rival_reinvest: Amount | None
    goal: Literal["race", "reach"]
    first: Literal["us", "rival"]
    horizon: int | None
    max_passes: int | None
    start_year: int | None
    name: str | None
    unit: str | None
    gain_label: str | None
    us_name: str | None
    rival_name: str | None
    set: Mapping[str, Amount | Iterable[str] | None]
    after: str | Iterable[Bundle] | None
    id_column: str | None
    cost_column: str | None
    gain_column: str | None
    region_column: str | None
    owner_column: str | None
    from_column: str | None
    lat_column: str | None
    lon_column: str | None
    sheet: str | int | None
    decimal: Literal["point", "comma"] | None
    encoding: str | None
    multiple: Amount | None
    region_bonus: Amount | None
    region_need: int | None
    region_cap: int | None
    skip_incomplete: bool
    trust_units: bool


def keywords(options: Mapping[str, object]) -> list[tuple[str, str | None]]:
    """Write each option as text. `set` comes once for each of its changes."""
    written: list[tuple[str, str | None]] = []
    for name, value in options.items():
        if name not in Options.__optional_keys__:
            raise _values.unknown_keyword(name, Options.__optional_keys__)
        if name != "set":
            written.append((name, None if value is None else _text(name, value)))
        elif isinstance(value, Mapping):
            written.extend((name, f"{_values.text(name, key)}={what_if(name, it)}") for key, it in value.items())
        else:
            raise _values.wrong_type(name, value, 'a dict such as {"us.cash": 25e6}')
    return written


def what_if(place: str, value: object) -> str:
    """Write the value of a what-if, which for `sites` is a list of ids."""
    if value is None:
        return "none"
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    return _values.bundle(place, value) if is_list else _values.scalar(place, value)


def _text(name: str, value: object) -> str:
    if name == "after":
        return _values.turns(name, value)
    if name == "decimal":
        return _values.choice(name, value, ("point", "comma"))
    if name in ("skip_incomplete", "trust_units"):
        return str(_values.flag(name, value))
    text = _values.scalar(name, value).strip()
    if not text:
        raise make(UsageError, name, "it is blank", "give a value, or leave the keyword out")
    return text
