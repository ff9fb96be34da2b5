<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-indelible">
    <comment>Indelible game</comment>
    <icon name="indelible"/>
    <glob pattern="*.indelible"/>
    <!-- An SQLite file with our application_id. It outranks plain SQLite, whose priority is 50. -->
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="Indl"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
