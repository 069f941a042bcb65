graph-no-cases = no cases in { $path }; extract them with `lexsmith cases BOOK > cases.jsonl`
graph-invalid-case = { $path }, line { $line }: { $reason }; each line must be one complete case, as `lexsmith cases` writes it
graph-invalid-label-prefix = invalid label prefix “{ $prefix }”; use ASCII letters, digits and _, and start with a letter, as in `Lathe`

## Reasons that a line is not a case

graph-case-not-an-object = not a JSON object
graph-case-invalid-json = invalid JSON at byte { $byte_offset } ({ $detail })
graph-case-no-content = no "symptom", "title", "device" or "analysis"

## Neo4j

graph-neo4j-invalid-url = the URL is not a Bolt address; use one such as bolt://localhost:7687 or neo4j+s://HOST
graph-neo4j-unsupported-url-component = the URL must contain only a host and a port; pass the user with --user, the database with --database and the password in NEO4J_PASSWORD
graph-neo4j-unreachable = cannot reach Neo4j at { $url } ({ $reason }); check that it is running, with Bolt on that port
graph-neo4j-authentication-failed = { $url } rejected the user `{ $user }` ({ $reason }); set NEO4J_PASSWORD to the password
graph-neo4j-database-unavailable = cannot use the database at { $url } ({ $reason }); check --database and the user's permissions
graph-neo4j-constraint-violated = a node violates a constraint in the database ({ $detail }); separate the two graphs with --label-prefix
graph-neo4j-load-interrupted =
    loading stopped after { $loaded_count } of { $case_count } { $case_count ->
        [one] case
       *[other] cases
    } ({ $reason }); run the same command again to complete it

## Reasons that a request to Neo4j failed

graph-request-io = { $source }
graph-request-timed-out =
    no response within { $seconds } { $seconds ->
        [one] second
       *[other] seconds
    }
graph-request-unsupported-protocol = the server does not support Bolt 4.1
graph-request-unauthorized = { $detail }
graph-request-rejected = { $detail }
graph-request-driver = { $detail }

## The search page's markup

graph-page-default-title = Fault case search
graph-page-query-label = Symptom
graph-page-query-placeholder = Enter a symptom or an alarm number, such as 主轴不转
graph-page-results-label = Similar cases
graph-page-loading = Loading… If nothing appears, use a recent version of Chrome, Edge or Firefox.
graph-page-show-more = Show more

## The search page's scripts

graph-script-kind-symptom = Symptom
graph-script-kind-system = System
graph-script-kind-machine = Machine
graph-script-kind-position = Position
graph-script-kind-analysis = Analysis
graph-script-kind-locating = Locating steps
graph-script-kind-cause = Cause
graph-script-kind-suspected-cause = Suspected, not confirmed
graph-script-kind-measure = Measure
graph-script-kind-failed-measure = Tried without success
graph-script-status-all =
    { $formatted_count } { $count ->
        [one] case
       *[other] cases
    } in total
graph-script-status-filtered =
    { $formatted_count } { $count ->
        [one] case
       *[other] cases
    }
graph-script-status-ranked =
    { $formatted_count } { $count ->
        [one] similar case
       *[other] similar cases, best match first
    }
graph-script-status-empty =
    { $has_filters ->
        [true] No similar case was found. Try other words, or remove a filter.
       *[false] No similar case was found. Try other words.
    }
graph-script-filter-label = { $kind }: { $name }
graph-script-filter-option = { $name } ({ $count })
graph-script-remove-filter = Remove this filter
graph-script-common-causes = Common causes
graph-script-common-causes-in-sample = Common causes in the top { $count }
graph-script-case-count =
    { $count } { $count ->
        [one] case
       *[other] cases
    }
graph-script-case-number = Case { $number }
graph-script-missing-symptom = (No symptom recorded) { $excerpt }
graph-script-ellipsis = …
graph-script-summary-cause = Cause
graph-script-summary-measure = Measure
graph-script-item-separator = {"; "}
graph-script-not-extracted = Not extracted; see the original text below
graph-script-diagram = Graph
graph-script-diagram-hint = Click a node to list the cases with the same position, cause or measure
graph-script-related-case = Related case
graph-script-more-items = { $count } more
graph-script-source-text = Original text
graph-script-device = Equipment
graph-script-note = Note
graph-script-source = Source
graph-script-line-number = line { $line }
graph-script-location-separator = {", "}
