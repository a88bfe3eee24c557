# REPLICAS=3 docker compose up --build --detach   serves http://<this machine>:8000/ml/
services:
  lab:
    build: .
    image: linear-lab
    pull_policy: never
    environment:
      LINEAR_LAB_ROOT_PATH: /ml
      LINEAR_LAB_WORKERS: ${WORKERS:-1}
      LINEAR_LAB_DATABASE_URL: postgresql://lab@database/lab
      # Not in the URL, where an @ or a % would have to be escaped.
      PGPASSWORD: ${DATABASE_PASSWORD:-lab}
      LINEAR_LAB_TEACHER_KEY: ${TEACHER_KEY:-}
    networks: [default, rooms]
    # Not its health: the playground works while the database is down.
    depends_on: [database]
    deploy:
      replicas: ${REPLICAS:-2}
    init: true
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    stop_grace_period: 70s

  # It has no published port, and only the replicas share its network.
  database:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: lab
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:-lab}
    volumes: [rooms:/var/lib/postgresql/data]
    networks: [rooms]
    restart: unless-stopped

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

volumes:
  rooms:

networks:
  rooms:
    internal: true
