"""How often a short class list in an old code page is read right: by us, and by two libraries alone.

pip install faker charset-normalizer
python -m bench.code_pages
"""

import random
from collections import defaultdict
from contextlib import suppress

import chardet
import charset_normalizer
from faker import Faker

from potion_server.sheets.code_pages import CODE_PAGES
from potion_server.sheets.decoding import decode
from potion_server.words.refusal import Refusal

LISTS = 40
SIZES = (3, 25)
# By the row of the table: each locale with its header, and the code pages that they are saved in.
WESTERN = {"de_DE": "Vorname;Name", "fr_FR": "Prénom;Nom", "es_ES": "Nombre;Apellidos", "sv_SE": "Förnamn"}
CENTRAL = {"pl_PL": "Imię;Nazwisko", "cs_CZ": "Jméno;Příjmení", "hu_HU": "Név", "hr_HR": "Ime;Prezime"}
GROUPS = {
    "English with an accent or two": ({"en_GB": "First name;Last name"}, ["cp1252"]),
    "Western European": (WESTERN, ["cp1252"]),
    "Russian, Ukrainian": ({"ru_RU": "Имя;Фамилия", "uk_UA": "Ім'я;Прізвище"}, ["cp1251"]),
    "Central European": (CENTRAL, ["cp1250", "iso8859-2"]),
    "Turkish": ({"tr_TR": "Adı;Soyadı"}, ["cp1254"]),
    "Baltic": ({"lt_LT": "Vardas;Pavardė", "lv_LV": "Vārds;Uzvārds"}, ["cp1257"]),
    "Greek": ({"el_GR": "Όνομα;Επώνυμο"}, ["cp1253"]),
    "Russian, KOI8-R and DOS": ({"ru_RU": "Имя;Фамилия"}, ["koi8-r", "cp866"]),
    "Western European, old Mac": (WESTERN, ["mac-roman"]),
}
ACCENTED = ("Zoë", "Chloé", "José", "Siobhán", "Noël", "Renée", "Björn", "Seán", "Inês", "João", "Anaïs")

READERS = {
    "ours": decode,
    "chardet": lambda data: data.decode(chardet.detect(data, include_encodings=CODE_PAGES)["encoding"]),
    "charset-normalizer": lambda data: str(
        charset_normalizer.from_bytes(data, cp_isolation=list(CODE_PAGES)).best()
    ),
}


def lists(locale, header, page, size):
    """Every other one has a header. Those that are plain ASCII prove nothing."""
    faker, rng, made = Faker(locale), random.Random(2), 0
    faker.seed_instance(2)
    while made < LISTS:
        given = [faker.first_name() for _ in range(size)]
        if locale == "en_GB":
            for index in rng.sample(range(size), rng.randint(1, 2)):
                given[index] = rng.choice(ACCENTED)
        text = "\n".join([header] * (made % 2) + [f"{name};{faker.last_name()}" for name in given])
        if not text.isascii() and text.encode(page, errors="replace").decode(page) == text:
            made += 1
            yield text


def is_read_right(read, text, page):
    with suppress(Refusal, UnicodeError, TypeError):
        return read(text.encode(page)) == text
    return False


def main():
    print(f"% right, of lists of {SIZES[0]} / {SIZES[1]} children:", *READERS, sep=" | ")
    for group, (locales, pages) in GROUPS.items():
        right = defaultdict(list)
        for size in SIZES:
            texts = [
                (text, page)
                for each in locales.items()
                for page in pages
                for text in lists(*each, page, size)
            ]
            for name, read in READERS.items():
                right[name].append(
                    f"{100 * sum(is_read_right(read, *each) for each in texts) / len(texts):.0f}"
                )
        print(group, *(" / ".join(shares) for shares in right.values()), sep=" | ")


if __name__ == "__main__":
    main()
