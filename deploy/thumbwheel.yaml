# The settings of the server and the workers in compose.yaml: providers, hosts, secrets, oidc and so on.

# The server publishes no port, so whatever reaches it from Docker's networks is the proxy.
trusted_proxies: [10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16]
