"""The sentences of SemDis 2014, and their credit."""

import hashlib
import os
from pathlib import Path

from annot.errors import Refusal
from exports.archives import unpack
from exports.files import File, read_file

# A third party's copy of the publishers' file, hence the hash.
SEMDIS_URL = (
    "https://raw.githubusercontent.com/henry-grafe/BERT-semdis2014/"
    "a1c0b3a36c2df7508a672811b23f3039b5613cb1/dataset/test/lexsubfr_semdis2014_test.xml"
)
SEMDIS_SHA256 = "cae6d1731ed86646ab9099a7f66b193f5b13e8378106d511c62b9379c15de5a3"
SEMDIS_PAGE = "http://redac.univ-tlse2.fr/datasets/semdis-gold/lexicalsubstitution/"
SEMDIS_CREDIT = "SemDis 2014 (Fabre, Hathout, Ho-Dac, Morlane-Hondère, Muller, Sajous, Tanguy, Van de Cruys)."
SEMDIS_LICENCE = "CC BY-NC-SA 3.0"


def download_semdis() -> File:
    """The 300 sentences, from the cache or the network. LEXGOLD_SEMDIS_URL names a mirror."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    try:
        path = pooch.retrieve(
            os.environ.get("LEXGOLD_SEMDIS_URL", SEMDIS_URL),
            known_hash=f"sha256:{SEMDIS_SHA256}",
            fname="lexsubfr_semdis2014_test.xml",
            path=os.environ.get("LEXGOLD_CACHE") or pooch.os_cache("lexgold"),
            downloader=pooch.HTTPDownloader(timeout=15),
        )
    except (OSError, ValueError) as error:  # Network errors are OSErrors; a wrong hash is a ValueError.
        raise Refusal(
            "The SemDis 2014 sentences could not be downloaded intact. Get them from {page} "
            "and load the XML file, or its .tar.gz, as a file of your own.",
            page=SEMDIS_PAGE,
        ) from error
    return read_file(Path(path))


def credits(file: File) -> dict[str, str]:
    """The settings that go with a file: the title, credit and licence of SemDis, if it is that one."""
    if any(hashlib.sha256(member.data).hexdigest() == SEMDIS_SHA256 for member in unpack(file)):
        return {"title": "SemDis 2014", "credit": SEMDIS_CREDIT, "licence": SEMDIS_LICENCE}
    return {}
