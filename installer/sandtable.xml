<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sandtable-project">
    <comment>Sandtable project</comment>
    <sub-class-of type="application/json"/>
    <icon name="sandtable"/>
    <glob pattern="*.sandtable"/>
  </mime-type>
</mime-info>
