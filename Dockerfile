FROM python:3.13-slim
COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir "/source[postgres]" \
    && rm -r /source \
    && useradd --system --uid 999 hearthkeeper \
    && install -d -o hearthkeeper /data
USER hearthkeeper
WORKDIR /data
VOLUME /data
ENTRYPOINT ["hearthkeeper"]
CMD ["run"]
