# REPLICAS=3 docker compose up --build --detach   serves http://<this machine>:8000/ml/
services:
  lab:
    build: .
    image: linear-lab
    pull_policy: never
    environment:
      LINEAR_LAB_ROOT_PATH: /ml
      LINEAR_LAB_WORKERS: ${WORKERS:-1}
    deploy:
      replicas: ${REPLICAS:-2}
    init: true
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    stop_grace_period: 70s

  nginx:
    image: nginx:stable-alpine
    entrypoint: [nginx, -e, stderr, -g, daemon off;]
    user: nginx
    ports: ["${PORT:-8000}:8080"]
    volumes: [./deploy/nginx.conf:/etc/nginx/nginx.conf:ro]
    tmpfs: [/tmp]
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    depends_on:
      lab:
        condition: service_healthy
        restart: true
