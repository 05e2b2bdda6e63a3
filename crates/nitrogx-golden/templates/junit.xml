<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{{ cases.len() }}" failures="{{ failures }}" errors="{{ errors }}">
  <testsuite name="nitrogx check" tests="{{ cases.len() }}" failures="{{ failures }}" errors="{{ errors }}">
    {%- for case in cases %}
    <testcase classname="nitrogx check" name="{{ case.name }}"
      {%- if let Some(element) = case.element %}>
      <{{ element }} message="{{ case.details[0] }}">{{ case.details|join("\n") }}</{{ element }}>
    </testcase>
      {%- else %}/>{% endif %}
    {%- endfor %}
  </testsuite>
</testsuites>
