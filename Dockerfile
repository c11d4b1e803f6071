FROM python:3.13-slim AS build
WORKDIR /source
COPY constraints.txt pyproject.toml README.md LICENSE ./
COPY tools tools
COPY client client
COPY migrations migrations
COPY server server
# The build fetches its own Node, which stays behind in this stage.
RUN python -m venv /opt/baccarat \
 && /opt/baccarat/bin/pip install --no-cache-dir --constraint constraints.txt ".[cluster]"

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /data --create-home baccarat
COPY --from=build /opt/baccarat /opt/baccarat
ENV PATH=/opt/baccarat/bin:$PATH PYTHONUNBUFFERED=1 XDG_DATA_HOME=/data BACCARAT_HOST=0.0.0.0 BACCARAT_PORT=8000
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:' + os.environ['BACCARAT_PORT'] + '/readyz')"]
ENTRYPOINT ["baccarat"]
CMD ["serve"]
