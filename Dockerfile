FROM python:3.13-slim

COPY pyproject.toml README.md /source/
COPY deploy/constraints.txt /source/
COPY engine /source/engine
COPY server /source/server
COPY client_web /source/client_web
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" \
    && useradd --uid 10001 --no-create-home potion \
    && install -d -o potion -m 700 /data

USER potion
ENV POTION_RUSH_DATA=/data \
    POTION_RUSH_PORT=8080 \
    POTION_RUSH_NO_BROWSER=1
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=10s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8080/healthz')"]
CMD ["potion-rush"]
