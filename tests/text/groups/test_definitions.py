import pytest

from fusedb.text import language
from fusedb.text.acronyms import abbreviates


@pytest.mark.parametrize(
    ("short", "long", "expected"),
    [
        ("NYC", "New York City", True),
        ("FBI", "Federal Bureau of Investigation", True),
        ("DoS", "Denial of Service", True),
        ("CPUs", "central processing units", True),
        ("DNA", "deoxyribonucleic acid", True),
        ("U.S.", "United States", True),
        ("TB", "tuberculosis", True),
        ("CAD", "Canada", False),
        ("NY", "New York City", False),
        ("EI", "Internet Explorer", False),
        ("XML", "XML markup language", False),
    ],
)
def test_abbreviates(short, long, expected):
    assert abbreviates(short, long, language.load("en").stop_words) is expected
