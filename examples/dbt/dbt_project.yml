name: subscriptions
profile: varve

flags:
  send_anonymous_usage_stats: false

vars:
  # The seed holds two deliveries. Build with --vars '{delivery: 2}' to let the second arrive.
  delivery: 1

data_tests:
  +store_failures: true
