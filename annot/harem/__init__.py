"""The First HAREM's scoring chain, from two annotated files or from their alignments to Ida2Sem's report.

Santos, Seco, Cardoso and Vilela, "HAREM: An Advanced NER Evaluation Contest for Portuguese", LREC 2006.
"""

from annot.harem.evaluation import Evaluation, evaluate
from annot.harem.report import as_json, as_text
from annot.harem.scenario import INVENTORIES, Scenario

__all__ = ["INVENTORIES", "Evaluation", "Scenario", "as_json", "as_text", "evaluate"]
