FROM python:3.11-slim

ENV PATH=/opt/lab/venv/bin:$PATH \
    NUMBA_CACHE_DIR=/opt/lab/loops \
    NUMBA_CPU_NAME=generic \
    XDG_DATA_HOME=/opt/lab/data \
    LINEAR_LAB_HOST=0.0.0.0 \
    LINEAR_LAB_NO_BROWSER=1

WORKDIR /opt/lab/source
COPY requirements.txt ./
RUN python -m venv /opt/lab/venv && pip install --no-cache-dir --no-deps -r requirements.txt

COPY pyproject.toml README.md LICENSE ./
COPY linear_lab linear_lab
COPY app app
COPY static static
COPY templates templates
# The loops are compiled now, so a container starts in seconds and writes only rooms.
# NUMBA_CPU_NAME makes them run on any processor of this architecture.
RUN pip install --no-cache-dir --no-deps . && pip check && python -P -m app.training.warm

# Rooms are kept in this volume, which starts with the folder's owner.
RUN mkdir /opt/lab/data && chown 10001:10001 /opt/lab/data
VOLUME /opt/lab/data

WORKDIR /opt/lab
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=120s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ.get('LINEAR_LAB_PORT', 8000))); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["linear-lab"]
