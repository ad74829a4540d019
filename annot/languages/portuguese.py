"""Portuguese, of Portugal and of Brazil."""

import re

from annot.languages import typography
from annot.languages.romance import Romance


class Portuguese(Romance):
    conjunction = "ou"
    typography = typography.IBERIAN
    infinitive = re.compile(r"(?!por$)[\w-]*[aeioô]r")
    pronouns = re.compile("(?:-(?:[mts]e|[nv]os|lhes?|(?:[lnmt]|lh)?[oa]s?)){1,2}")
    singulars = (
        "s> res>r zes>z ses>s eses>ês ões>ão ães>ão ais>al éis>el eis>el eis>il óis>ol uis>ul is>il ns>m"
    )
    plurals = ">s >es ão>ões l>is m>ns"
    masculines = (
        "a>o ora>or esa>ês ã>ão ona>ão ola>ol eia>eu éia>eu ua>u oa>om íssimo>o íssima>o íssimo>e íssima>e"
    )
    conjugations = "r>mos r>rá r>ndo ôr>ondo"
    agreements = "o>o a>o os>o as>o"
    siblings = "o>am o>em a>am e>em as>am es>em"
    participles = (
        "ado>ar ido>er ido>ir ído>ir posto>por posto>pôr scrito>screver berto>brir "
        "dito>dizer feito>fazer visto>ver vindo>vir morto>morrer eleito>eleger preso>prender penso>pender"
    )
    hosts = "á>ar ê>er í>ir ô>or i>ir mo>mos"
    reflexives = "r>r-se"
