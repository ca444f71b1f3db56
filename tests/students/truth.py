"""Whether typed digits are the true value's. An answer that has them is right, however it was come by."""

from decimal import Decimal

from .papers import flat, is_calculated


def differ(value, true):
    """Of two careful results."""
    if not is_calculated(true):
        return value != true
    return any(abs(a - b) > Decimal("1e-12") * abs(b) for a, b in zip(flat(value), flat(true), strict=True))


def are_true_digits(written, true, drops_zeros, any_multiple=False):
    """Whether the true entries, or some positive multiple of them all, are rounded or cut off to the written ones."""
    least, most = (Decimal(0), Decimal("Infinity")) if any_multiple else (Decimal(1), Decimal(1))
    for entry, exact in zip(written, true, strict=True):
        if entry * exact < 0 or (entry and not exact):
            return False
        if exact:
            unit = _last_unit(entry, drops_zeros)
            least = max(least, (abs(entry) - unit / 2) / abs(exact))
            most = min(most, (abs(entry) + unit * Decimal("0.999999999")) / abs(exact))
    return least <= most


def _last_unit(entry, drops_zeros):
    """With its zeros dropped, 1.200 reads as 1.2, but 0.500 claims two decimals still, and 20.00 two digits."""
    place = entry.as_tuple().exponent
    if not entry:
        return Decimal(1).scaleb(place) if place else Decimal(0)
    if drops_zeros:
        coarsest = max(entry.adjusted() - 1, -2)
        place = max(place, min(entry.normalize().as_tuple().exponent, coarsest))
    return Decimal(1).scaleb(place)
