"""The teacher's routes for files: decks coming in, decks and printouts going out."""

from collections.abc import Callable

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route

from potion_engine.cards import Deck
from potion_server.printouts.deck import deck_page
from potion_server.printouts.page import chosen_paper
from potion_server.printouts.pictures import PictureCard, pictures_page
from potion_server.protocol.answers import DeckPreview, ReadDeck, ReadPotion
from potion_server.protocol.settings import Settings, check_level
from potion_server.runtime.worker import in_worker
from potion_server.sheets.deck_reading import read_deck
from potion_server.sheets.deck_summary import summarise
from potion_server.sheets.deck_writing import deck_csv, deck_xlsx, level_deck
from potion_server.sheets.writer import CSV_TYPE, XLSX_TYPE
from potion_server.web.services import is_on, language_of, roster_of, services
from potion_server.web.uploads import read_upload
from potion_server.words.levels import level_name
from potion_server.words.refusal import Refusal

_DECK_FILES: dict[str, tuple[Callable[[Deck, str], bytes], str]] = {
    "csv": (deck_csv, CSV_TYPE),
    "xlsx": (deck_xlsx, XLSX_TYPE),
}


async def deck_preview(request: Request) -> Response:
    preview = await in_worker(_described, await read_upload(request), language_of(request))
    return Response(preview, media_type="application/json")


async def deck_of_level(request: Request) -> Response:
    level = request.path_params["level"]
    check_level(level, 404)
    return await _level_response(request, level, is_on(request, "pairs_only"))


async def deck_of_room(request: Request) -> Response:
    record = await roster_of(request)
    kept = record.kept_deck if is_on(request, "kept") else None
    if deck := Settings(deck=kept or record.settings.deck).own_deck:
        return await _deck_response(request, deck, record.name or record.code, record.code)
    if record.settings.is_auto:
        raise Refusal("no_one_deck", 409)
    return await _level_response(request, record.settings.level, record.settings.pairs_only)


async def class_pictures(request: Request) -> Response:
    roster = await roster_of(request)
    children = [PictureCard(one.name, one.picture) for one in roster.children.values() if not one.removed]
    name, code = roster.name, roster.code
    join_url = services(request).network.join_url(code)
    language, paper = language_of(request), _paper(request)
    return HTMLResponse(await in_worker(pictures_page, children, name, code, join_url, language, paper))


def _described(data: bytes, language: str) -> bytes:
    """As JSON already: msgspec knows a default `op` by identity, which the way back from a worker loses."""
    file = read_deck(data)
    summary = summarise(file, language)
    preview = DeckPreview(
        deck=msgspec.convert(file.deck, ReadDeck, from_attributes=True),
        has_colours=file.deck.has_colours,
        unbrewable=msgspec.convert(summary.unbrewable, list[ReadPotion], from_attributes=True),
        playability=summary.playability,
        summary=summary.sentences,
    )
    return msgspec.json.encode(preview)


async def _level_response(request: Request, level: str, pairs_only: bool) -> Response:
    deck = await in_worker(level_deck, level, pairs_only)
    return await _deck_response(request, deck, level_name(language_of(request), level), level)


async def _deck_response(request: Request, deck: Deck, name: str, file_stem: str) -> Response:
    extension, language = request.url.path.rpartition(".")[2], language_of(request)
    if extension == "html":
        return HTMLResponse(await in_worker(deck_page, deck, name, language, _paper(request)))
    write, media_type = _DECK_FILES[extension]
    headers = {"content-disposition": f'attachment; filename="deck-{file_stem}.{extension}"'}
    return Response(await in_worker(write, deck, language), headers=headers, media_type=media_type)


def _paper(request: Request) -> str:
    return chosen_paper(request.query_params.get("paper"))


routes: list[BaseRoute] = [
    Route("/api/decks/read", deck_preview, methods=["POST"]),
    Route("/api/rooms/{code}/pictures.html", class_pictures),
    *(Route(f"/api/levels/{{level}}/deck.{form}", deck_of_level) for form in (*_DECK_FILES, "html")),
    *(Route(f"/api/rooms/{{code}}/deck.{form}", deck_of_room) for form in (*_DECK_FILES, "html")),
]
