"""Spanish."""

import re

from annot.languages import typography
from annot.languages.romance import Romance


class Spanish(Romance):
    conjunction = "o"
    typography = typography.IBERIAN
    infinitive = re.compile(r"\w*[aeií]r")
    pronouns = re.compile("(?:[mts]e|n?os|l[aeo]s?){1,3}")
    singulars = (
        "s> les>l nes>n res>r des>d bes>b jes>j yes>y ses>s íes>í úes>ú ces>z "
        "ones>ón anes>án enes>én ines>ín unes>ún eses>és ises>ís ases>ás"
    )
    plurals = ">s >es z>ces ón>ones"
    masculines = (
        "a>o ora>or esa>és ona>ón ana>án ina>ín ola>ol uza>uz ísimo>o ísima>o ísimo>e ísima>e "
        "primer>primero tercer>tercero buen>bueno gran>grande"
    )
    conjugations = "r>mos r>rá r>ndo"
    agreements = "o>o a>o os>o as>o"
    siblings = "o>ieron e>ieron en>ieron es>ieron ngo>nimos o>an o>en a>an e>en as>an es>en"
    participles = (
        "ado>ar ido>er ido>ir ído>er ído>ír puesto>poner scrito>scribir bierto>brir uelto>olver "
        "dicho>decir hecho>hacer fecho>facer visto>ver muerto>morir roto>romper frito>freír impreso>imprimir"
    )
    hosts = ""
    reflexives = "r>rse"

    def listed(self, form: str) -> str:
        """The dictionary files some forms under a reflexive: `volverían` under `volverse`."""
        return re.sub("(?<=[aeií]r)se$", "", super().listed(form))
