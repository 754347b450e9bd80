<?xml version="1.0" encoding="utf-8"?>
{# Atom needs a time for everything, and the clock would change the bytes. So an undated essay takes the earliest date. #}
{% set dates = essays | map(attribute="date") | select | list or ["1970-01-01"] %}
<feed xmlns="http://www.w3.org/2005/Atom">
<title>{{ site.title }}</title>
<id>{{ site.url }}</id>
<link href="{{ site.url }}"/>
<link rel="self" href="{{ site.url }}feed.xml"/>
<author><name>{{ site.author or site.title }}</name></author>
<updated>{{ dates | max }}T00:00:00Z</updated>
{% for essay in essays | sort(attribute="date", reverse=true) %}
<entry>
<title>{{ essay.title }}</title>
<id>{{ site.url }}{{ essay.path | urlencode }}</id>
<link href="{{ site.url }}{{ essay.path | urlencode }}"/>
<updated>{{ essay.date or dates | min }}T00:00:00Z</updated>
<summary>{{ essay.summary or essay.title }}</summary>
</entry>
{% endfor %}
</feed>
