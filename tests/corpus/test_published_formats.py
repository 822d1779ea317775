"""Files as their owners published them: ELTeC's TEI and GUM's CoNLL-U."""

from pathlib import Path

import pytest

from lexshift.corpus.document import Document
from lexshift.corpus.readers import collection

PUBLISHED = Path(__file__).resolve().parents[3] / "shared/data/formats"


@pytest.mark.skipif(
    not PUBLISHED.is_dir(), reason="the published samples are not in the repository"
)
def test_published_files_give_their_years_with_no_setting():
    found = [item for item in collection.read(str(PUBLISHED)) if isinstance(item, Document)]
    assert {document.id: document.year for document in found} == {
        "conllu/GUM_news_crane": 2015,
        "conllu/GUM_news_stampede": 2006,
        "conllu/GUM_news_worship": 2006,
        "tei/ENG18872_Lyall": 1887,
        "tei/ENG18951_Ward": 1895,
        "tei/ENG19011_Jerome": 1901,
    }
    assert found[3].text.startswith("MY FIRST STAGE\n\nAt last the tea came up, and so\nWith that")
