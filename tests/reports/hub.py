"""Loading an exported data set as its users will."""

import io
import zipfile
from unittest import mock


def load(archive, folder, configuration=None):
    import datasets

    with zipfile.ZipFile(io.BytesIO(archive)) as members:
        members.extractall(folder / "unzipped")
    with mock.patch.object(datasets.config, "HF_HUB_OFFLINE", True):  # It would count the download.
        return datasets.load_dataset(str(folder / "unzipped"), configuration, cache_dir=str(folder / "cache"))
