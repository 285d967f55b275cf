# A container cannot see the LAN address that the QR code needs, so give it:
#
#   POTION_RUSH_PUBLIC_URL=http://192.168.1.20:8080 docker compose up
#
# The `cluster` profile is described in docs/district.md.

x-node: &node
  build: .
  profiles: [cluster]
  restart: unless-stopped
  environment:
    POTION_RUSH_DATABASE: postgresql://potion@postgres/potion
    PGPASSWORD: ${POSTGRES_PASSWORD:-}
    POTION_RUSH_PUBLIC_URL: ${POTION_RUSH_PUBLIC_URL:-}
    POTION_RUSH_TEACHER_KEY: ${POTION_RUSH_TEACHER_KEY:-}
    # Only nginx can reach a node, and it sets the client's address itself.
    FORWARDED_ALLOW_IPS: "*"
  depends_on:
    postgres:
      condition: service_healthy

services:
  potion-rush:
    build: .
    restart: unless-stopped
    ports: ["8080:8080"]
    environment:
      POTION_RUSH_PUBLIC_URL: ${POTION_RUSH_PUBLIC_URL:-}
      POTION_RUSH_TEACHER_KEY: ${POTION_RUSH_TEACHER_KEY:-}
    volumes: ["data:/data"]

  postgres:
    image: postgres:17
    profiles: [cluster]
    restart: unless-stopped
    environment:
      POSTGRES_USER: potion
      # PostgreSQL refuses to start without one.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "potion"]
      interval: 2s
      retries: 30

  node1: *node
  node2: *node

  nginx:
    image: nginx:stable
    profiles: [cluster]
    restart: unless-stopped
    user: nginx
    ports: ["80:8080"]
    ulimits:
      nofile: 65536
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]
    depends_on: [node1, node2]

volumes:
  data:
  postgres:
