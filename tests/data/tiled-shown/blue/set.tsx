<?xml version="1.0" encoding="UTF-8"?>
<tileset name="blue" tilewidth="32" tileheight="32" tilecount="1" columns="1">
 <image source="art.png" trans="ff00ff" width="32" height="32"/>
 <tileoffset x="4" y="-6"/>
</tileset>
