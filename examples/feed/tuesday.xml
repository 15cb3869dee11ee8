<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>Tern Valley News</title>
    <link>https://example.com/</link>
    <description>Invented local news from the Tern Valley.</description>
    <item>
      <title>Ansley Transit bus drivers strike over pay</title>
      <link>https://example.com/news/ansley-transit-drivers-strike</link>
      <pubDate>Mon, 02 Jun 2025 07:05:00 GMT</pubDate>
      <description>About 450 bus drivers at Ansley Transit went on strike over pay on Monday, halting most services across the Tern Valley. The drivers walked out at four in the morning after rejecting a rise of 3 percent. Their union, the Valley Transport Workers, is seeking 7 percent and says wages have trailed prices for four years. Branch secretary Owen Pritlow said experienced drivers were leaving for better-paid work in warehouses. The company called its offer fair and said it was ready to resume talks at any time.</description>
    </item>
    <item>
      <title>Kelby Museum buys Viking silver hoard</title>
      <link>https://example.com/news/kelby-museum-viking-hoard</link>
      <pubDate>Mon, 02 Jun 2025 09:30:00 GMT</pubDate>
      <description>Kelby Museum has bought a hoard of Viking silver for 240,000 pounds, securing the largest such find ever made in the county. The hoard contains 186 coins, nine arm rings and a brooch, and is thought to have been buried around the year 920. A retired postman, Alan Thrupp, found it with a metal detector in a barley field two years ago. The museum raised the money through a heritage grant and gifts from more than 3,000 residents. Curator Miriam Oakeshaw said the silver would go on display in October after cleaning.</description>
    </item>
    <item>
      <title>Riverton flood toll rises to seven</title>
      <link>https://example.com/news/riverton-flood-toll-seven</link>
      <pubDate>Tue, 03 Jun 2025 07:30:00 GMT</pubDate>
      <description>The death toll from the Riverton flood rose to seven on Tuesday after search teams found three more bodies in the lower town. The River Tern overflowed late on Sunday, swamping streets and driving 300 households from their homes. Police said everyone reported missing had now been accounted for. Engineers blamed a blocked sluice at Mill Weir, where fallen trees and silt had stopped water from escaping into a relief channel. The government promised 12 million pounds for the recovery, and a vigil will be held on Friday.</description>
    </item>
    <item>
      <title>Halvard Bread opens factory with 200 jobs</title>
      <link>https://example.com/news/halvard-bread-opens-factory</link>
      <pubDate>Tue, 03 Jun 2025 10:00:00 GMT</pubDate>
      <description>The bakery chain Halvard Bread opened a factory in Dunmere on Tuesday, creating 200 jobs on the site of a former carpet works. The plant cost 18 million pounds and will bake up to 90,000 loaves a day for the chain's 64 shops. Chief executive Karin Halvard said 140 posts had already been filled, mostly by people living within five miles. The remaining staff, including 20 apprentices, will be hired by September. The company, which began as a market stall in 1987, plans to open ten more shops next year.</description>
    </item>
    <item>
      <title>Bus strike ends as drivers accept 5 percent rise</title>
      <link>https://example.com/news/bus-strike-ends-pay-deal</link>
      <pubDate>Tue, 03 Jun 2025 14:15:00 GMT</pubDate>
      <description>The bus strike at Ansley Transit ended on Tuesday when drivers voted to accept a pay rise of 5 percent. The deal was reached in overnight talks and will be backdated to April. Drivers, who had rejected 3 percent before walking out on Monday, backed the settlement by 342 votes to 71. Union branch secretary Owen Pritlow called it a fair result and thanked passengers for their patience. The company said a full timetable would run from Wednesday morning and that fares would not rise this year.</description>
    </item>
    <item>
      <title>Government pledges 12 million pounds as blocked sluice is blamed for flood</title>
      <link>https://example.com/news/riverton-flood-aid-sluice</link>
      <pubDate>Tue, 03 Jun 2025 16:45:00 GMT</pubDate>
      <description>The government promised 12 million pounds to rebuild Riverton on Tuesday as engineers blamed a blocked sluice for the town's flood. Hundreds of people fled their houses at the weekend when the rain-swollen Tern poured into low-lying neighbourhoods. The number of dead has since risen from four to seven. Chief engineer Paul Renwold said the sluice at Mill Weir was choked with debris and had not been cleared for 18 months. Floods minister Clare Ashdene said the money would pay for repairs to homes and new defences, and she ordered an independent inquiry.</description>
    </item>
  </channel>
</rss>
