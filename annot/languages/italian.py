"""Italian."""

import re

from annot.languages import typography
from annot.languages.romance import Romance


class Italian(Romance):
    conjunction = "o"
    typography = typography.ITALIAN
    infinitive = re.compile(r"\w*(?:[aei]re|rre)")
    pronouns = re.compile("(?:[mtscv][ie]|gli|glie|l[aeio]|ne){1,2}")
    singulars = "i>o i>e i>a i>io e>a chi>co ghi>go che>ca ghe>ga chi>ca ghi>ga ce>cia ge>gia uomini>uomo"
    plurals = "o>i e>i a>e a>i io>i co>chi go>ghi ca>che ga>ghe"
    masculines = "a>o buon>buono gran>grande ior>iore trice>tore issimo>o issima>o issimo>e issima>e"
    conjugations = "re>te re>va re>ndo re>rà re>rrà"
    agreements = "o>o a>o i>o e>o"
    siblings = "a>ava e>eva e>iva o>ano o>ono a>ano e>ono i>ano i>ono"
    participles = (
        "ato>are uto>ere venuto>venire ito>ire posto>porre dotto>durre tratto>trarre scritto>scrivere perto>prire "
        "detto>dire fatto>fare visto>vedere messo>mettere retto>reggere retto>rigere eso>endere iso>idere "
        "uso>udere olto>olgere olto>ogliere nto>ngere presso>primere corso>correre mosso>muovere"
    )
    hosts = "r>re r>rre"
    reflexives = "re>rsi"

    def singular(self, word: str) -> str:
        """`morte` is no plural of `morta`: it is far commoner, and has a plural of its own."""
        found, frequency = super().singular(word), self.frequency(word)
        if word.endswith("e") and self.listed(f"{word[:-1]}i") and frequency > 3 * self.frequency(found):
            return word
        return found
