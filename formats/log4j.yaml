# yaml-language-server: $schema=schema.json
# Java logs in the usual layouts of Log4j and Logback. One row for each event.
# A stack trace, or any other further line, is part of its message.
#
# Each `match` takes whatever starts like an event. So an event in a layout that no `read` knows is
# a fault, and does not vanish into the message before. \x1b starts a colour code.

# A banner before the first event: lines with no time of day, or with no room for a message after it.
ignore: ['(?:[^:]|:+\d*[^:\d])*:*\d*$', '.*\d:\d\d:\d\d[\d.,:+Z)]*(?: [\w)]+){0,2}\s*$']
needs_record: true
levels:
  - &event
    name: event
    match: '(?:\x1b\[[\d;]*m)* ?\[?(?P<time>\d{4}-\d\d-\d\d[ T]\d\d:[\d:.,]*\d)'
    continued: ''
    # Each layout starts by skipping the time, which `match` has read.
    read:
      # time [thread] LEVEL logger - message
      - '[^:]*:\S+(?: [-+]\d[\d:]+| UTC| GMT)? +\[(?P<thread>[^\n]*?)\] +(?P<level>[A-Z]+) +(?P<logger>\S*[^\s:])(?: +--?|:\B)(?P<message>.*)'
      # Spring Boot: time LEVEL pid --- [application] [thread] [trace] logger : message
      - '[^:]*:\S+ +(?P<level>[A-Z]+) (?:\[\S*\] )?\S* ?--- (?:\[[^]]*\] )*\[(?P<thread>[^\n]{0,40}?)\] (?:\[[^]]*\] ?)?(?P<logger>\S+) +:(?P<message>.*)'
      # Kafka: [time] LEVEL message (logger). Before a stack trace, the logger stays in the message too.
      - '\[[^]]*\] (?P<level>[A-Z]+) (?P<message>[^\n]* \((?P<logger>\w+\.[\w.$-]+)(?::\d+)?\)\n\s*\S.*)'
      - '\[[^]]*\] (?P<level>[A-Z]+) (?P<message>.*)\s\((?P<logger>\w+\.[\w.$-]+)(?::\d+)?\)\s*$'
      # ZooKeeper: time [myid] - LEVEL [thread:logger@line] - message
      - '[^:]*:\S+ (?:\[myid:\d*\] )?- (?P<level>[A-Z]+) +\[(?P<thread>[^\n]*?):(?P<logger>[\w.$]+)@[\d?]+\] -(?P<message>.*)'
      # WildFly: time LEVEL [logger] (thread) message
      - '[^:]*:\S+ (?P<level>[A-Z]+) +\[(?P<logger>\S+)\] \((?P<thread>[^\n]*?)\) (?P<message>.*)'
      # time LEVEL [thread] logger - message, or with a colon for the dash, or without the thread
      - '[^:]*:\S+(?: [-+]\d[\d:]+| UTC| GMT)? +\[?(?P<level>[A-Z]+) *\]? +(?:\[(?P<thread>[^\n]*?)\] +)?(?P<logger>[^\s[]\S*?)(?: +(?:\[\] )?--?|:\s|:$)(?P<message>.*)'
      # Elasticsearch: [time][LEVEL][logger] message
      - '\[[^]]*\]\[(?P<level>[A-Z]+) *\]\[(?P<logger>[^]]*)\](?P<message>.*)'
    fields: &fields
      line: line
      time: datetime # As written, without its offset.
      thread: string
      level: string
      logger: string
      message: string
      # The instant, where the log has an offset.
      at: {type: timestamp, find: '(?:\x1b\[[\d;]*m)* ?\[?(\d{4}-\d\d-\d\d[ T]\d\d:[\d:.,]+ ?(?:Z|[-+]\d\d[\d:]*))[] ]'}
  # Spark and Hadoop's console put the year first, in two digits.
  - <<: *event
    beside: event
    match: '(?P<time>\d\d/\d\d/\d\d \d\d:\d\d:\d\d) [A-Z]+ \S+:'
    fields: {<<: *fields, time: {type: datetime, format: '%y/%m/%d %H:%M:%S'}}
  # Other dates. One such as 05/06/2031 could mean two days, and is a fault.
  - <<: *event
    beside: event
    match: '(?:\x1b\[[\d;]*m)* ?\[?(?P<time>(?:\d+[-/. ]\w+[-/. ]\d+|\d{8}|[A-Z][a-z]{2} +\d+(?:, \d{4})?)[ T_:]\d\d?:\d\d:[\d.,]*\d)'
    fields:
      <<: *fields
      time:
        type: datetime
        replace: {',': '.', '/': '-', '_': ' '}
        format: ['%Y-%m-%d %H:%M:%S.%f', '%Y-%m-%d %H:%M:%S', '%d %b %Y %H:%M:%S.%f', '%d-%b-%Y %H:%M:%S.%f']
  # A time of day alone, as on Logback's console.
  - <<: *event
    beside: event
    match: '(?:\x1b\[[\d;]*m)* ?\[?(?P<time_of_day>\d\d:\d\d:\d\d(?:[.,]\d+)?)\]?[ \x1b].*(?:TRACE|DEBUG|INFO|WARN|ERROR|FATAL)'
    fields: {line: line, thread: string, level: string, logger: string, message: string, time_of_day: time}
  # The level or the thread comes first, and there may be no time.
  - <<: *event
    beside: event
    match: '(?:\x1b\[[\d;]*m)* ?(?:\d+ +)?(?:\[.*\] +(?:[-\d:.,T]+ +)*)?\[?(?:TRACE|DEBUG|INFO|WARN|ERROR|FATAL)(?:[] |\x1b].*\d:\d\d:\d\d|\]? +\[| +[\w.$]+ +- )'
    read:
      - ' ?(?P<level>[A-Z]+) +\[(?P<thread>[^\n]*?)\] (?P<time>\d{4}-\S+ \S+) +(?P<logger>\S+) +-(?P<message>.*)'
      - ' ?\[?(?P<level>[A-Z]+) *\]? +(?P<time>\d{4}-\S+ \S+) +(?:\[(?P<thread>[^\n]*?)\] +)?(?P<logger>[^\s[]\S*) +-(?P<message>.*)'
      - '(?:\d+ +)?\[(?P<thread>[^\n]*?)\] +(?P<level>[A-Z]+) +(?P<logger>\S+) +-(?P<message>.*)'
      - ' ?(?P<level>[A-Z]+) +(?:\[(?P<thread>[^]\n]*)\] +)?(?P<logger>[A-Za-z][\w.$]*) +-(?P<message>.*)'
