<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-vehicle-tracker-campaign">
    <comment>Vehicle Combat Tracker campaign</comment>
    <comment xml:lang="fr">Campagne de Vehicle Combat Tracker</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="vehicle-tracker"/>
    <!-- By its application id, so that no other program's database is claimed. -->
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="VCTR"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-vehicle-tracker-game">
    <comment>Vehicle Combat Tracker game</comment>
    <comment xml:lang="fr">Jeu pour Vehicle Combat Tracker</comment>
    <sub-class-of type="application/zip"/>
    <icon name="vehicle-tracker"/>
    <glob pattern="*.vctgame"/>
  </mime-type>
</mime-info>
