<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warpscope">
    <comment>Warpscope snapshot</comment>
    <sub-class-of type="application/json"/>
    <icon name="warpscope"/>
    <glob pattern="*.warpscope"/>
  </mime-type>
</mime-info>
