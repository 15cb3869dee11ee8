<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>Tern Valley News</title>
    <link>https://example.com/</link>
    <description>Invented local news from the Tern Valley.</description>
    <item>
      <title>Four dead as flood sweeps through Riverton</title>
      <link>https://example.com/news/riverton-flood-four-dead</link>
      <pubDate>Mon, 02 Jun 2025 06:15:00 GMT</pubDate>
      <description>Four people died and 300 homes were evacuated when the River Tern burst its banks and flooded the town of Riverton on Sunday night. The water rose almost two metres in three hours after a weekend of heavy rain, cutting off the town centre and closing both bridges. Police said two of the dead were found in a basement flat in Tanner Street and two in a car near the old mill. Superintendent Helen Varley said crews were still searching the lower town for three missing people. Forecasters expect the river to begin falling on Monday evening.</description>
    </item>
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
      <title>Riverton flood evacuees shelter in school</title>
      <link>https://example.com/news/riverton-flood-evacuees-shelter</link>
      <pubDate>Mon, 02 Jun 2025 11:20:00 GMT</pubDate>
      <description>Hundreds of Riverton residents were sheltering in a school on Monday after a flood killed four people and forced the evacuation of 300 homes. Volunteers set out camp beds in the sports hall of Highfield Academy and served hot meals through the night. Many families had been rescued by boat and arrived with only the clothes they were wearing. Doreen Askwell, 78, said the water had reached her stairs within minutes of the first warning. The council appealed for blankets and said it could be a week before anyone was allowed home.</description>
    </item>
    <item>
      <title>Marlow Rovers appoint Ines Calloway as head coach</title>
      <link>https://example.com/news/marlow-rovers-appoint-coach</link>
      <pubDate>Mon, 02 Jun 2025 13:00:00 GMT</pubDate>
      <description>Marlow Rovers appointed Ines Calloway as head coach on Monday, giving the former midfielder a three-year contract. Calloway, 41, joins the football club from Dunmere Athletic, whom she led to two promotions in five seasons. She replaces Graham Tolley, who was dismissed in April as Rovers slid to nineteenth in the league. Chairman Victor Hallam said her record of developing young players had made her the unanimous choice of the board. Her first match will be a friendly at home to Kelby Town on 12 July.</description>
    </item>
    <item>
      <title>Commuters stranded as bus strike shuts 52 routes</title>
      <link>https://example.com/news/bus-strike-commuters-stranded</link>
      <pubDate>Mon, 02 Jun 2025 15:10:00 GMT</pubDate>
      <description>Thousands of commuters were stranded on Monday as a pay strike by Ansley Transit bus drivers shut 52 of the company's 60 routes. Long queues formed at taxi ranks, and traffic into Ansley stretched back four miles during the morning rush. Ansley General Hospital said dozens of patients had missed appointments. Managing director Ruth Kenward apologised to passengers but said the company could not afford the drivers' demand for 7 percent without raising fares. The union said the strike would continue until the offer of 3 percent was improved.</description>
    </item>
    <item>
      <title>Riverton traders count the cost of deadly flood</title>
      <link>https://example.com/news/riverton-flood-traders-cost</link>
      <pubDate>Mon, 02 Jun 2025 17:40:00 GMT</pubDate>
      <description>The flood that killed four people in Riverton has also wrecked about 80 shops and workshops, the town's chamber of trade said on Monday. Market Street remained under a metre of water, while 300 evacuated homes nearby were without power. The chamber put the damage to businesses at 6 million pounds and warned that many had no flood insurance. Samir Dellow, whose family has run a hardware shop there for 50 years, said he had lost all his stock. Mayor Judith Farrant urged the government to send emergency aid.</description>
    </item>
  </channel>
</rss>
