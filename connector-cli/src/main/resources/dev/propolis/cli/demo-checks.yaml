- rule_type: unique
  container: orders
  fields: [order_id]

- rule_type: notNull
  container: orders
  description: A few guests order without an account
  fields: [customer_id]
  coverage: 0.999

- rule_type: notNegative
  container: orders
  fields: [total]

- rule_type: expectedValues
  container: orders
  fields: [status]
  properties: {list: [placed, shipped, delivered, returned]}

- rule_type: rowCount
  container: orders
  filter: "day = '2026-03-07'"
  properties: {min: 5000}

- rule_type: unique
  container: customers
  fields: [customer_id]

- rule_type: matchesPattern
  container: customers
  fields: [email]
  properties: {pattern: '^[^@ ]+@[^@ ]+$'}
