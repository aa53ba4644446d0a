"""A contact that bounces."""

from slapbox.table.timing import MS, US


def bouncing(rng, at, longest=6 * MS, closing=True):
    """(time, low) for each edge of one closing or opening, settling within `longest`."""
    span = rng.randint(200 * US, max(longest, 200 * US))
    bounces = sorted(rng.sample(range(1, span), 2 * rng.randint(0, 5))) if longest else []
    return [(at + after, (n % 2 == 0) == closing) for n, after in enumerate([0, *bounces])]
