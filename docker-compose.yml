# docker compose up                      one server and PostgreSQL
# docker compose --profile cluster up    three nodes, PostgreSQL, NATS and nginx
#
# Both serve http://localhost:8000 from the same database, so take one down before the other goes up.
# In the shell, export BACCARAT_PUBLIC_URL as the address that players open, and POSTGRES_PASSWORD (letters
# and digits) from the first start on.
name: baccarat-table

x-settings: &settings
  BACCARAT_DATABASE: postgresql://baccarat:${POSTGRES_PASSWORD:-baccarat}@postgres/baccarat
  BACCARAT_PUBLIC_URL: ${BACCARAT_PUBLIC_URL:-http://localhost:8000}

x-server: &server
  build: .
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536

x-node: &node
  <<: *server
  profiles: [cluster]
  environment:
    <<: *settings
    BACCARAT_BUS: nats://nats:4222
    BACCARAT_TRUSTED_PROXY: 172.29.88.10
  depends_on:
    postgres: { condition: service_healthy }
    nats: { condition: service_healthy }

services:
  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: baccarat
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-baccarat}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the server that makes the first database listens only on its socket file.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, baccarat]
      interval: 2s
      retries: 30

  table:
    <<: *server
    # .env turns this profile on unless --profile names another: a server with no bus cannot join a cluster.
    profiles: [single]
    environment: *settings
    ports: ["8000:8000"]
    depends_on:
      postgres: { condition: service_healthy }

  nats:
    image: nats:2.11-alpine
    profiles: [cluster]
    restart: unless-stopped
    command: [--http_port, "8222"]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 2s
      retries: 30

  # Fixed addresses, because nginx looks each node up only once, and the nodes trust only the proxy's.
  node1:
    <<: *node
    networks: { default: { ipv4_address: 172.29.88.11 } }
  node2:
    <<: *node
    networks: { default: { ipv4_address: 172.29.88.12 } }
  node3:
    <<: *node
    networks: { default: { ipv4_address: 172.29.88.13 } }

  proxy:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    profiles: [cluster]
    restart: unless-stopped
    networks: { default: { ipv4_address: 172.29.88.10 } }
    ports: ["8000:8080"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      node1: { condition: service_healthy }
      node2: { condition: service_healthy }
      node3: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 10s

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.88.0/24, ip_range: 172.29.88.128/25 }]

volumes:
  database:
