<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-sisal">
    <comment>SISAL program</comment>
    <sub-class-of type="text/plain"/>
    <icon name="ropewalk"/>
    <!-- Symbian's installers have the same extension, at the usual weight of 50. -->
    <glob pattern="*.sis" weight="60"/>
  </mime-type>
  <mime-type type="text/x-if1">
    <comment>IF1 graph</comment>
    <sub-class-of type="text/plain"/>
    <icon name="ropewalk"/>
    <glob pattern="*.if1"/>
  </mime-type>
</mime-info>
