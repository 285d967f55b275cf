"""QR codes, as images."""

from io import BytesIO

import segno
from starlette.responses import Response


def qr_response(url: str) -> Response:
    image = BytesIO()
    segno.make_qr(url, error="m").save(image, kind="svg", omitsize=True, light="#fff", xmldecl=False)
    return Response(image.getvalue(), media_type="image/svg+xml")
