# Also set these variables, so that dbt and the connector contact no other host:
#   DO_NOT_TRACK=1 SNOWFLAKE_DISABLE_PLATFORM_DETECTION=true SNOWFLAKE_DISABLE_MINICORE=true
varve:
  target: local
  outputs:
    local:
      type: snowflake
      host: 127.0.0.1
      port: "{{ env_var('VARVE_PORT', '8084') | as_number }}"
      protocol: http
      account: varve
      user: dbt
      password: any
      database: analytics
      schema: billing
      warehouse: transforming
      threads: 4
      insecure_mode: true # no certificate checks with OCSP servers
      platform_detection_timeout_seconds: 0.0 # no probes of cloud metadata addresses
