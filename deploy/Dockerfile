# From the repository's root: docker build -f deploy/Dockerfile -t vouchsum .
FROM python:3.14-slim AS build
COPY . /source
RUN python -m venv /opt/vouchsum && /opt/vouchsum/bin/pip install --no-cache-dir '/source[server]'
RUN /opt/vouchsum/bin/vouchsum models fetch --to /opt/models && chmod -R a+rX /opt/models /opt/vouchsum

FROM python:3.14-slim
COPY --from=build /opt /opt
RUN useradd --create-home --uid 10001 vouchsum && install -d -o vouchsum /data
USER vouchsum
WORKDIR /data
ENV PATH=/opt/vouchsum/bin:$PATH VOUCHSUM_MODELS=/opt/models VOUCHSUM_STORE=/data/store.sqlite
# Compile the models' graphs now, so that a container starts quickly and needs no network.
RUN echo 'Customer: Please refund the 35 dollar fee.' | vouchsum summarize - -s bank_service --store none
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["vouchsum"]
CMD ["serve", "--host", "0.0.0.0"]
