<?xml version="1.0" encoding="UTF-8"?>
<tileset name="props" tilewidth="32" tileheight="32" tilecount="1" columns="1">
 <image source="art.png" width="32" height="32"/>
 <tile id="0">
  <objectgroup draworder="index"><object id="1" x="2" y="6" width="12" height="12"><ellipse/></object></objectgroup>
 </tile>
</tileset>
